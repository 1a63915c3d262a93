#include "api/questions.h"

#include "audit/ledger/pruning.h"
#include "audit/ledger/retention.h"
#include "report/answers/prune.h"
#include "store/prune.h"

static bool read_retention(const LbOptions *options, LbRetention *retention, GError **error)
{
    *retention = (LbRetention){-1, -1, -1, lb_options_get(options, "build"),
                               lb_options_get(options, "lane")};
    if (!lb_options_duration(options, "older-than", &retention->older_than, error) ||
        !lb_options_duration(options, "logs-older-than", &retention->logs_older_than, error) ||
        !lb_options_number(options, "keep", &retention->keep, error))
        return false;
    bool by_age =
        retention->older_than >= 0 || retention->logs_older_than >= 0 || retention->keep >= 0;
    if (by_age == (retention->build || retention->lane))
        return lb_fail(error, "give either --older-than, --keep or --logs-older-than; or else the "
                              "--build or --lane to remove");
    return true;
}

static void list_run(json_t *answer, const char *key, const LbRun *run)
{
    json_array_append_new(lb_json_list(answer, key),
                          json_pack("{s:s, s:s, s:s}", "branch", run->build->branch, "build",
                                    run->build->name, "lane", run->lane));
}

/* The history has builds of its own, at the same positions. */
static void prune_expired(LbBoard *board, const char *branch, const GPtrArray *expired)
{
    g_autoptr(LbHistory) history =
        lb_history_load(board->store, board->config, branch, NULL, NULL, NULL);
    if (history)
        lb_prune_builds(history, expired);
}

static void prune_branch(LbBoard *board, const LbRetention *retention, const char *branch,
                         json_t *answer)
{
    bool dry = lb_json_flag(answer, "dry_run");
    g_autoptr(GPtrArray) builds = lb_store_builds(board->store, branch);
    g_auto(LbChoice) choice = lb_choose_for_pruning(retention, board->config, builds);
    LB_EACH (const LbBuild, build, choice.spared)
        lb_json_add_once(lb_json_list(answer, "kept"), build->name);
    LB_EACH (const LbBuild, build, choice.expired)
        LB_EACH (const LbRun, run, build->runs)
            list_run(answer, "runs", run);
    if (!dry && choice.expired->len)
        prune_expired(board, branch, choice.expired);
    LB_EACH (const LbRun, run, choice.wrong) {
        if (run->pruning)
            lb_json_set_int(answer, "forgotten", lb_json_int(answer, "forgotten") + 1);
        else
            list_run(answer, "runs", run);
        if (!dry)
            lb_store_remove_run(board->store, run);
    }
    LB_EACH (const LbRun, run, choice.logs) {
        if (!lb_store_has_logs(board->store, run))
            continue;
        list_run(answer, "logs", run);
        if (!dry)
            lb_store_remove_logs(board->store, run);
    }
}

static void *ask(LbBoard *board, const LbOptions *options, G_GNUC_UNUSED LbOutcome *outcome,
                 GError **error)
{
    LbRetention retention;
    bool dry = lb_options_has(options, "dry-run");
    if (!read_retention(options, &retention, error) || !lb_board_begin(board, !dry, error))
        return NULL;
    bool wrong = retention.build || retention.lane;
    json_auto_t *answer =
        json_pack("{s:b, s:[], s:[], s:[], s:i, s:I}", "dry_run", dry, "runs", "logs", "kept",
                  "forgotten", 0, "bytes_before", (json_int_t)lb_store_bytes(board->store));
    json_auto_t *branches = wrong || lb_options_has(options, "branch")
                                ? json_pack("[s]", lb_options_branch(options))
                                : lb_store_branches(board->store);
    LB_EACH_JSON (branch, branches)
        prune_branch(board, &retention, json_string_value(branch), answer);
    bool changed = lb_json_count(answer, "runs") || lb_json_count(answer, "logs") ||
                   lb_json_int(answer, "forgotten");
    GError *cause = NULL;
    if (wrong && !changed)
        lb_fail(&cause, "%s",
                lb_json_count(answer, "kept")
                    ? "the config keeps that build; see [prune]"
                    : "no stored run matches; 'litboard runs' lists them");
    if (changed && !dry)
        lb_store_sweep(board->store);
    if (!lb_board_end(board, cause, error) ||
        (changed && !dry && !lb_store_shrink(board->store, error)))
        return NULL;
    lb_json_set_int(answer, "bytes_after", lb_store_bytes(board->store));
    return g_steal_pointer(&answer);
}

const LbQuestion lb_prune_question = {"prune", ask, &lb_prune_form, true};
