#include "api/questions.h"

#include "api/checkout.h"
#include "audit/rules/corrections.h"
#include "ingest/devices/device_file.h"
#include "ingest/tree/hindsight.h"
#include "report/answers/lint.h"
#include "report/answers/patch.h"

static bool read_inputs(LbBoard *board, const LbOptions *options, GPtrArray *trees,
                        GPtrArray *devices, GError **error)
{
    if (!lb_options_has(options, "tests"))
        return lb_fail(error, "give the folder of tests to check");
    LB_EACH (const char, path, lb_options_all(options, "features")) {
        GPtrArray *listed = lb_read_devices(path, board->config, error);
        if (!listed)
            return false;
        g_ptr_array_extend_and_steal(devices, listed);
    }
    return lb_checkout_scan(board, options, trees, error);
}

typedef struct {
    GPtrArray *devices;
    LbDebt *debt;      /* or NULL */
    GPtrArray **edits; /* to set, or NULL */
} Check;

static LbAuditAnswer *check_trees(LbBoard *board, const GPtrArray *trees, Check check,
                                  GError **error)
{
    g_autoptr(LbStore) store = NULL;
    g_autoptr(LbHistory) history = lb_checkout_history(board, trees, &store, error);
    if (!history)
        return NULL;
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(history);
    g_autoptr(LbSurvey) survey = lb_survey_new(history, ledgers, LB_WINDOW_CURRENT);
    g_autoptr(LbWaivers) waivers = lb_waivers_new(history);
    LbAuditAnswer *answer = lb_lint(survey, check.devices, check.debt, waivers);
    if (check.edits)
        *check.edits = lb_corrections(answer, survey->window, check.devices);
    return answer;
}

/* Checks the earlier trees, which fills the debt, and then today's against that. */
static LbAuditAnswer *check_change(LbBoard *board, const LbOptions *options, const GPtrArray *trees,
                                   Check check, GError **error)
{
    g_autoptr(LbEarlier) earlier = lb_scan_earlier(
        lb_options_all(options, "tests"), lb_options_get(options, "since"), board->config, error);
    if (!earlier)
        return NULL;
    g_autoptr(LbDebt) debt = check.debt = lb_debt_new(earlier->renames);
    g_autoptr(LbAuditAnswer) before =
        earlier->trees->len
            ? check_trees(board, earlier->trees, (Check){check.devices, debt, NULL}, error)
            : NULL;
    if (earlier->trees->len && !before)
        return NULL;
    debt->is_whole = true;
    lb_apply_hindsight(earlier, trees, check.devices);
    LbAuditAnswer *answer = check_trees(board, trees, check, error);
    if (answer) {
        answer->since = g_strdup(earlier->commit);
        answer->tests_before = before ? before->tests : 0;
    }
    return answer;
}

/* Sets `*edits`, if it is given. */
static LbAuditAnswer *lint(LbBoard *board, const LbOptions *options, GPtrArray **edits,
                           LbOutcome *outcome, GError **error)
{
    int level = LB_SEVERITY_ERROR;
    g_autoptr(GPtrArray) trees = lb_trees_new();
    g_autoptr(GPtrArray) devices = lb_devices_new();
    Check check = {devices, NULL, edits};
    if (!lb_read_fail_on(options, &level, error) ||
        !read_inputs(board, options, trees, devices, error))
        return NULL;
    LbAuditAnswer *answer = lb_options_has(options, "since")
                                ? check_change(board, options, trees, check, error)
                                : check_trees(board, trees, check, error);
    if (!answer)
        return NULL;
    if (level != LB_FAIL_NEVER && lb_findings_reach(answer, (LbSeverity)level))
        *outcome = LB_OUTCOME_BLOCKED;
    return answer;
}

static void *ask(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error)
{
    return lint(board, options, NULL, outcome, error);
}

static void *ask_for_patch(LbBoard *board, const LbOptions *options, LbOutcome *outcome,
                           GError **error)
{
    g_autoptr(GPtrArray) edits = NULL;
    g_autoptr(LbAuditAnswer) answer = lint(board, options, &edits, outcome, error);
    return answer && lb_checkout_is_patchable(options, error)
               ? lb_checkout_patch(board, options, edits)
               : NULL;
}

const LbQuestion lb_lint_question = {"lint", ask, &lb_lint_form, true};
const LbQuestion lb_lint_patch_question = {"lint", ask_for_patch, &lb_patch_form, true};
