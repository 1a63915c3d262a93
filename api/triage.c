#include "api/questions.h"

#include "audit/triage/match.h"
#include "audit/triage/triage.h"
#include "report/answers/triage.h"
#include "store/parts.h"

/* With no base given, a build of the base's own branch is set against the one before it. */
static LbHistory *load_base(LbStore *store, const LbHistory *change, const LbOptions *options,
                            GError **error)
{
    const char *given = lb_options_get(options, "base");
    g_autofree char *branch = lb_text_line(given ? given : lb_options_branch(NULL));
    char *build = strchr(branch, ':');
    if (build)
        *build++ = '\0';
    if (!*branch || (build && !*build)) {
        lb_fail(error, "--base takes BRANCH or BRANCH:BUILD, not '%s'", given);
        return NULL;
    }
    g_autoptr(LbStrings) branches = lb_store_branches(store, NULL);
    if (given && !build && branches->len && !lb_strings_have(branches, branch)) {
        g_autofree char *names = lb_strings_join(branches, ", ", 8);
        lb_fail(error,
                "branch '%s' has no builds; there are: %s. For a build, write --base BRANCH:%s",
                branch, names, branch);
        return NULL;
    }
    if (store != change->store || !lb_same(branch, change->build->branch) ||
        (build && !lb_same(build, change->build->name)))
        return lb_history_load(store, change->config, branch, build, NULL, error);
    LbHistory *before = build ? NULL : lb_history_before(change);
    if (!before)
        lb_fail(error, "'%s' cannot be its own base; give a PATH of results, --branch or --base",
                change->build->name);
    return before;
}

static LbTriage *compare(LbBoard *board, LbStore *base_store, const LbOptions *options,
                         GError **error)
{
    if (base_store != board->store)
        lb_share_names(board->store, base_store);
    /* A change may run other targets than its base, so each is read knowing the other's lanes. */
    lb_store_split_alike(board->store, base_store, board->config);
    g_autoptr(LbHistory) alone = lb_board_history(board, options, NULL, error);
    g_autoptr(LbHistory) base = alone ? load_base(base_store, alone, options, error) : NULL;
    g_autoptr(LbHistory) change =
        base ? lb_history_load(board->store, board->config, alone->build->branch,
                               alone->build->name, NULL, error)
             : NULL;
    return change ? lb_triage(change, base, board->resultless) : NULL;
}

/* A board in memory holds the change, and its base is in the database. */
static LbTriage *compare_with_database(LbBoard *board, const LbOptions *options, GError **error)
{
    g_autoptr(LbStore) store = lb_store_open(board->path, LB_ACCESS_READ, error);
    if (!store || !lb_store_begin(store, false, error))
        return NULL;
    g_autoptr(GError) cause = NULL;
    LbTriage *triage = compare(board, store, options, &cause);
    if (!lb_store_end(store, error))
        g_clear_pointer(&triage, lb_triage_free);
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return triage;
}

static void *ask(LbBoard *board, const LbOptions *options, LbOutcome *outcome, GError **error)
{
    static const LbOutcome outcomes[] = {[LB_TRIAGE_BLOCKED] = LB_OUTCOME_BLOCKED,
                                         [LB_TRIAGE_UNKNOWN] = LB_OUTCOME_INSUFFICIENT_EVIDENCE,
                                         [LB_TRIAGE_CLEAR] = LB_OUTCOME_FINE};
    LbTriage *triage = board->access == LB_ACCESS_MEMORY
                           ? compare_with_database(board, options, error)
                           : compare(board, board->store, options, error);
    if (triage)
        *outcome = outcomes[triage->verdict];
    return triage;
}

const LbQuestion lb_triage_question = {"triage", ask, &lb_triage_form, false};
