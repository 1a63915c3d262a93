#include "audit/triage/triage.h"

#include "audit/answers/cascade.h"
#include "audit/answers/issues.h"
#include "audit/fleet/failure.h"
#include "audit/fleet/owners.h"
#include "audit/fleet/trust.h"
#include "audit/triage/coverage.h"
#include "audit/triage/older_base.h"

static LbStrings *find_owners(const LbTriageWork *work, uint32_t test, uint32_t base_test)
{
    LbStrings *owners = lb_owners_of(work->change, test);
    if (owners->len || !base_test)
        return owners;
    g_ptr_array_unref(owners);
    return lb_owners_of(work->base, base_test);
}

static LbTriaged *add_failure(const LbTriageWork *work, const LbMatch *match, uint32_t test)
{
    const LbColumn *column = match->column;
    LbStatus status = lb_column_status(column, test);
    const LbIssue *issue = lb_issue_for(work->issues, work->window, column, test);
    g_autofree char *label = issue ? lb_issue_label(issue) : NULL;
    g_autofree char *output = lb_store_blob(work->change->store, column->details[test].log);
    LbSuspicion suspicion = {work->base,
                             work->recent,
                             match->ledger,
                             match->base_tests[test],
                             output,
                             lb_column_reason(work->window, column, test),
                             lb_failure_signature(work->change, column->run, test, status),
                             label};
    g_autofree char *evidence = NULL;
    LbClass class = lb_classify(&suspicion, &evidence);
    LbTriaged *failure = g_new(LbTriaged, 1);
    *failure =
        (LbTriaged){.test = lb_triage_keep(work, lb_match_name(match, test)),
                    .lane = lb_triage_keep(work, column->lane->name),
                    .status = status,
                    .class = class,
                    .cause = lb_triage_keep(
                        work, status == LB_XPASS ? "it passes, and is marked XFAIL"
                                                 : lb_column_reason(work->window, column, test)),
                    .signature = suspicion.signature,
                    .evidence = lb_triage_keep(work, evidence),
                    .issue = lb_triage_keep(work, issue ? issue->name : NULL),
                    .owners = find_owners(work, test, suspicion.test)};
    g_ptr_array_add(work->triage->failures, failure);
    return failure;
}

static void add_failures(const LbTriageWork *work, const LbMatch *match)
{
    g_autoptr(GArray) fresh = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GPtrArray) unexcused = g_ptr_array_new();
    LB_EACH_TEST (test, work->window->tests) {
        if (!lb_cell_failed(match->column->cells[test]))
            continue;
        LbTriaged *failure = add_failure(work, match, test);
        if (failure->class <= LB_CLASS_UNKNOWN) {
            g_array_append_val(fresh, test);
            g_ptr_array_add(unexcused, failure);
        }
    }
    g_auto(LbCascade) cascade = lb_cascade(work->window, match->column, fresh);
    for (size_t i = 0; cascade.hang && i < fresh->len; i++) {
        LbTriaged *failure = unexcused->pdata[i];
        failure->leads = g_array_index(fresh, uint32_t, i) == cascade.hang;
        if (lb_cascade_has(&cascade, g_array_index(fresh, uint32_t, i)))
            failure->follows = lb_triage_keep(work, lb_history_name(work->change, cascade.hang));
    }
}

static void add_lane(const LbTriageWork *work, const LbColumn *column, LbLedgers *ledgers)
{
    g_auto(LbMatch) match = lb_match_new(work->change, column, work->base, ledgers);
    const LbTrust *trust = &column->entry->trust;
    const char *proves_nothing = match.ledger
                                     ? lb_fault_after(match.ledger->lane, work->base->store,
                                                      column->run, work->change->store)
                                     : NULL;
    const char *flaw = proves_nothing ? proves_nothing : trust->fault;
    if (!flaw && !trust->executes && match.present)
        flaw = "it only compiled tests that the base executes";
    if (!flaw && column->run->unnamed_tests)
        flaw = "its log counts tests without naming them";
    if (flaw)
        lb_strings_printf(work->triage->incomplete, "%s: %s", column->lane->name, flaw);
    lb_strings_add(work->triage->lanes, column->lane->name);
    work->triage->executed += column->run->executed;
    add_failures(work, &match);
    if (!match.ledger)
        lb_strings_printf(work->triage->notes, "%s has never run %s, so no loss can show there",
                          work->base->build->branch, column->lane->name);
    else if (trust->executes && !proves_nothing)
        lb_triage_coverage(work, &match);
}

static bool is_lane_of(const LbHistory *history, const char *name)
{
    LB_EACH (const LbLane, lane, history->lanes) {
        g_autofree char *whole = lb_lane_without_target(lane->name);
        if (lb_same(whole, name))
            return true;
    }
    return lb_history_lane(history, name);
}

/* A change need not run every lane, but its reader should know. */
static void note_what_is_unseen(const LbTriageWork *work)
{
    g_autoptr(LbStrings) absent = lb_strings_new();
    LB_EACH (const LbLane, lane, work->base->lanes)
        if (!lb_lane_has_ended(lane) && !lb_window_column(work->window, lane->name))
            lb_strings_add(absent, lane->name);
    g_autofree char *names = lb_strings_join(absent, ", ", 5);
    work->triage->lanes_not_run = absent->len;
    if (absent->len)
        lb_strings_printf(work->triage->notes, "not run: %s", names);
    if (work->base->tree_build && !work->change->tree_build)
        lb_strings_add(work->triage->notes, "without --tests, a removed run line goes unseen");
}

static int compare_failures(const void *a, const void *b)
{
    const LbTriaged *left = *(LbTriaged *const *)a, *right = *(LbTriaged *const *)b;
    if (left->class != right->class)
        return LB_ORDER(left->class, right->class);
    if (left->leads != right->leads)
        return LB_ORDER(right->leads, left->leads);
    if (!left->follows != !right->follows)
        return left->follows ? 1 : -1;
    int order = strcmp(left->signature, right->signature);
    return order ? order : strcmp(left->test, right->test);
}

static LbTriageVerdict verdict_of(const LbTriage *triage)
{
    const LbTriaged *worst = lb_array_at(triage->failures, 0);
    if (triage->lost->len || (worst && worst->class == LB_CLASS_NEW))
        return LB_TRIAGE_BLOCKED;
    return triage->incomplete->len || (worst && worst->class == LB_CLASS_UNKNOWN)
               ? LB_TRIAGE_UNKNOWN
               : LB_TRIAGE_CLEAR;
}

static void free_failure(void *data)
{
    g_ptr_array_unref(((LbTriaged *)data)->owners);
    g_free(data);
}

LbTriage *lb_triage(LbHistory *change, const LbHistory *base, const LbStrings *resultless)
{
    LbTriage *triage = g_new(LbTriage, 1);
    *triage = (LbTriage){.lanes = lb_strings_new(),
                         .failures = g_ptr_array_new_with_free_func(free_failure),
                         .lost = g_ptr_array_new_with_free_func(g_free),
                         .new_xfails = g_ptr_array_new_with_free_func(g_free),
                         .gained = g_ptr_array_new_with_free_func(g_free),
                         .left_out = g_ptr_array_new(),
                         .incomplete = lb_strings_new(),
                         .notes = lb_strings_new(),
                         .strings = g_string_chunk_new(4096)};
    g_autoptr(LbWindow) window = lb_window_new(change, LB_WINDOW_OWN);
    g_autoptr(LbLedgers) ledgers = lb_ledgers_new(base);
    g_autoptr(LbRecent) recent = lb_recent_new(base, ledgers);
    g_autoptr(GPtrArray) issues = lb_issues_new(change->config);
    g_autoptr(LbWaivers) waivers = lb_waivers_new(change);
    g_autoptr(GArray) gone = g_array_new(false, false, sizeof(uint32_t));
    LbTriageWork work = {triage, window, change, base, recent, issues, waivers, gone};
    triage->base_branch = lb_triage_keep(&work, base->build->branch);
    triage->base_build = lb_triage_keep(&work, base->build->name);
    LB_EACH (const LbColumn, column, window->columns)
        add_lane(&work, column, ledgers);
    LB_EACH (const char, folder, resultless)
        if (is_lane_of(base, folder))
            lb_strings_printf(triage->incomplete, "%s: its folder holds no results", folder);
    note_what_is_unseen(&work);
    bool can_be_behind =
        change->store != base->store || !lb_same(change->build->branch, base->build->branch);
    const LbBuild *older = can_be_behind ? lb_older_base(base, ledgers, gone) : NULL;
    triage->older_base = older ? lb_triage_keep(&work, older->name) : NULL;
    triage->has_deletions = gone->len > 0;
    if (!window->columns->len)
        lb_strings_add(triage->incomplete, "the change has no results");
    lb_strings_sort(triage->left_out);
    g_ptr_array_sort(triage->failures, compare_failures);
    triage->verdict = verdict_of(triage);
    return triage;
}

void lb_triage_free(LbTriage *triage)
{
    g_ptr_array_unref(triage->lanes);
    g_ptr_array_unref(triage->failures);
    g_ptr_array_unref(triage->lost);
    g_ptr_array_unref(triage->new_xfails);
    g_ptr_array_unref(triage->gained);
    g_ptr_array_unref(triage->left_out);
    g_ptr_array_unref(triage->incomplete);
    g_ptr_array_unref(triage->notes);
    g_string_chunk_free(triage->strings);
    g_free(triage);
}
