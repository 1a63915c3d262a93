#include "api/questions.h"

#include "audit/rules/audit.h"
#include "core/base/date.h"
#include "ingest/devices/feature_list.h"
#include "ingest/tree/scan.h"
#include "report/answers/lint.h"
#include "store/trees.h"

static bool read_inputs(LbBoard *board, const LbOptions *options, GPtrArray *trees,
                        GPtrArray *devices, GError **error)
{
    if (!lb_options_has(options, "tests"))
        return lb_fail(error, "give the folder of tests to check");
    LB_EACH (const char, path, lb_options_all(options, "features")) {
        g_autoptr(LbSource) source = lb_read_device_file(path, board->config, error);
        if (!source)
            return false;
        g_ptr_array_extend_and_steal(devices, lb_source_devices(source));
    }
    LB_EACH (const char, folder, lb_options_all(options, "tests"))
        if (!lb_scan_trees(folder, board->config, !lb_options_has(options, "no-git"), trees,
                           &board->notifier, error))
            return false;
    return true;
}

static void *ask(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error)
{
    int level = LB_SEVERITY_ERROR;
    g_autoptr(GPtrArray) trees = lb_trees_new();
    g_autoptr(GPtrArray) devices = lb_devices_new();
    if (!lb_read_fail_on(options, &level, error) ||
        !read_inputs(board, options, trees, devices, error))
        return NULL;
    /* The trees become today's build, with no runs, in a store of their own. */
    g_autoptr(LbStore) store = lb_store_open(NULL, LB_ACCESS_MEMORY, error);
    if (!store || !lb_store_begin(store, true, error))
        return NULL;
    const LbArrival today = {.branch = "main", .build = "today", .date = lb_date_now()};
    LB_EACH (const LbTree, tree, trees)
        lb_store_put_tree(store, &today, tree);
    g_autoptr(LbHistory) history =
        lb_history_load(store, board->config, today.branch, NULL, NULL, error);
    if (!history)
        return NULL;
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
    g_autoptr(LbWaivers) waivers = lb_waivers_new(history);
    LbAuditAnswer *answer = lb_lint(survey, devices, waivers);
    if (level != LB_FAIL_NEVER && lb_findings_reach(answer, (LbSeverity)level))
        *outcome = LB_OUTCOME_BLOCKED;
    return answer;
}

const LbQuestion lb_lint_question = {"lint", ask, &lb_lint_form, true};
