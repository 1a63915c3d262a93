#include "audit/answers/why_test.h"

#include "audit/answers/issues.h"
#include "audit/features/blockers.h"
#include "audit/features/smallest_change.h"
#include "audit/fleet/owners.h"

static GPtrArray *cite_all(const LbHistory *history, uint32_t test, const GPtrArray *clauses)
{
    GPtrArray *citations = g_ptr_array_new_with_free_func((GDestroyNotify)lb_citation_free);
    LB_EACH (const LbClause, clause, clauses)
        g_ptr_array_add(citations, lb_cite(history, test, clause));
    return citations;
}

static const char *why_unlisted(const LbColumn *column)
{
    if (column->entry->trust.fault)
        return column->entry->trust.fault;
    return column->run->unnamed_tests ? "the log counts tests without naming them"
                                      : "the run does not list it";
}

static void add_result(LbWhyLane *lane, LbWindow *window, const LbColumn *column, uint32_t test)
{
    LbStore *store = window->history->store;
    const LbDetail *detail = &column->details[test];
    LbStatus status = lb_column_status(column, test);
    lane->build = g_strdup(column->run->build->name);
    lane->status = status;
    lane->executed = lb_column_executed(column, test);
    lane->hollow = lb_cell_hollow(column->cells[test]);
    lane->without_program = lb_cell_without_program(column->cells[test]);
    lane->ms = status ? detail->ms : -1;
    lane->reason = g_strdup(status ? lb_column_reason(window, column, test) : why_unlisted(column));
    lane->device = lb_column_failed_device(window, column, test);
    lane->output = lb_store_blob(store, detail->log);
    lane->metrics = lb_store_json(store, lb_store_metrics(store, column->run, test));
    lane->disagreement = lb_disagreement(window, column, test);
    g_autoptr(GPtrArray) issues =
        lb_status_failed(status) ? lb_issues_new(window->history->config) : NULL;
    const LbIssue *issue = lb_issue_for(issues, window, column, test);
    lane->issue = issue ? lb_issue_label(issue) : NULL;
    if (status != LB_UNSUPPORTED)
        return;
    g_autoptr(GPtrArray) blockers = lb_blockers(window, column, test, &lane->certain);
    lane->blocked_by = cite_all(window->history, test, blockers);
    lane->smallest_change = lb_smallest_change(window, column, test);
}

static LbOnset *onset_of(const LbLedger *ledger, const LbRecord *record, const LbStrings *names)
{
    const LbEntry *good = lb_ledger_entry(ledger, record->good);
    const LbEntry *bad = lb_ledger_entry(ledger, record->first_bad);
    return bad ? lb_onset_new(ledger->history, good ? good->run : NULL, bad->run, names) : NULL;
}

/* Lanes may differ in its name, as when one platform disables a case. */
static uint32_t test_on_lane(const LbLedger *ledger, const LbColumn *column, uint32_t asked,
                             const LbStrings *names)
{
    if (!column || lb_cell_listed(column->cells[asked]))
        return asked;
    uint32_t test = asked;
    const GArray *moves = ledger->state->moves;
    for (size_t i = 0; i < moves->len; i++)
        if (g_array_index(moves, LbMove, i).from == test)
            test = g_array_index(moves, LbMove, i).to;
    bool never_had_it = test == asked && !lb_ledger_record(ledger, asked)->proved;
    LB_EACH (const char, name, never_had_it ? names : NULL) {
        uint32_t former = lb_store_test_id(ledger->history->store, name);
        if (lb_cell_listed(column->cells[former]))
            return former;
    }
    return test;
}

static LbWhyLane *explain_lane(LbSurvey *survey, LbLane *of, uint32_t asked, const LbStrings *names)
{
    const LbColumn *column = lb_window_column(survey->window, of->name);
    const LbLedger *ledger = lb_ledger_of(survey->ledgers, of);
    uint32_t test = test_on_lane(ledger, column, asked, names);
    const LbRecord *record = lb_ledger_record(ledger, test);
    LbWhyLane *lane = g_new(LbWhyLane, 1);
    *lane = (LbWhyLane){.name = g_strdup(of->name),
                        .test = test,
                        .named =
                            test == asked ? NULL : g_strdup(lb_history_name(survey->history, test)),
                        .failing = lb_record_is_failing(record),
                        .flaky = lb_is_flaky(lb_survey_recent(survey), ledger, test),
                        .ms = -1,
                        .last_executed = lb_dated_build(lb_ledger_build(ledger, record->executed))};
    if (column)
        add_result(lane, survey->window, column, test);
    else
        lane->reason = g_strdup("the lane is missing");
    if (lane->failing) {
        lane->last_good = lb_dated_build(lb_ledger_build(ledger, record->good));
        lane->first_bad = lb_dated_build(lb_ledger_build(ledger, record->first_bad));
        lane->onset = onset_of(ledger, record, names);
    }
    lane->failure = lb_why_failure(ledger, test, names);
    return lane;
}

static void free_lane(void *data)
{
    LbWhyLane *lane = data;
    g_free(lane->name);
    g_free(lane->build);
    g_free(lane->named);
    g_free(lane->reason);
    g_free(lane->issue);
    g_free(lane->output);
    g_free(lane->device);
    json_decref(lane->metrics);
    g_clear_pointer(&lane->blocked_by, g_ptr_array_unref);
    g_free(lane->smallest_change);
    g_free(lane->last_executed.name);
    g_free(lane->last_good.name);
    g_free(lane->first_bad.name);
    g_clear_pointer(&lane->onset, lb_onset_free);
    g_clear_pointer(&lane->failure, lb_why_failure_free);
    g_free(lane);
}

LbWhyTest *lb_why_test(LbSurvey *survey, uint32_t test)
{
    const LbHistory *history = survey->history;
    const LbFacts *facts = &history->facts[test];
    g_autoptr(GHashTable) former_names = lb_former_names(survey->ledgers);
    const GPtrArray *former = g_hash_table_lookup(former_names, GUINT_TO_POINTER(test));
    LbWhyTest *answer = g_new(LbWhyTest, 1);
    *answer =
        (LbWhyTest){.name = g_strdup(lb_history_name(history, test)),
                    .lanes = g_ptr_array_new_with_free_func(free_lane),
                    .directives = cite_all(history, test, lb_clauses_of(survey->window, test)),
                    .guards = g_ptr_array_new_with_free_func((GDestroyNotify)lb_guard_free),
                    .former_names = lb_strings_copy(former),
                    .owners = lb_owners_of(history, test)};
    g_autoptr(LbStrings) names = lb_strings_copy(former);
    g_ptr_array_insert(names, 0, g_strdup(answer->name));
    LB_EACH (LbLane, lane, history->lanes)
        if (!lane->retired || lb_window_column(survey->window, lane->name))
            g_ptr_array_add(answer->lanes, explain_lane(survey, lane, test, names));
    LB_EACH (const LbWhyLane, lane, answer->lanes)
        if (lane->failure && !answer->rerun.command)
            answer->rerun = lb_rerun(history, lane->test, lane->failure);
    LB_EACH (const LbGuard, guard, lb_guards_of(facts->test)) {
        LbGuard copy = {g_strdup(guard->feature), lb_facts_file(facts, answer->name, guard->file),
                        guard->line};
        g_ptr_array_add(answer->guards, g_memdup2(&copy, sizeof copy));
    }
    return answer;
}

void lb_why_test_free(LbWhyTest *answer)
{
    g_free(answer->name);
    g_ptr_array_unref(answer->lanes);
    g_ptr_array_unref(answer->directives);
    g_ptr_array_unref(answer->guards);
    g_ptr_array_unref(answer->former_names);
    g_ptr_array_unref(answer->owners);
    g_free(answer->rerun.command);
    g_free(answer);
}
