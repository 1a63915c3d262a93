#include "audit/answers/why.h"

#include "audit/features/blockers.h"
#include "audit/features/citation.h"
#include "core/base/date.h"

json_t *lb_moment_json(const LbBuild *build)
{
    return build ? json_pack("{s:s, s:s}", "build", build->name, "date",
                             lb_date_day(build->date).text)
                 : json_null();
}

static void add_skip(json_t *json, LbWindow *window, const LbColumn *column, uint32_t test)
{
    bool certain;
    g_autoptr(GPtrArray) blockers = lb_blockers(window, column, test, &certain);
    LB_EACH (const LbClause, clause, blockers) {
        g_autoptr(LbCitation) citation = lb_cite(window->history, test, clause);
        json_t *blocker = lb_citation_json(citation);
        lb_json_set_flag(blocker, "certain", certain);
        json_array_append_new(lb_json_list(json, "blocked_by"), blocker);
    }
    g_autofree char *change = lb_smallest_change(window, column, test);
    lb_json_set_flag(json, "explained", certain);
    lb_json_set_text(json, "smallest_change", change);
}

static void add_result(json_t *json, LbWindow *window, const LbColumn *column, uint32_t test)
{
    LbStore *store = window->history->store;
    const LbRow *row = &column->rows[test];
    g_autofree char *output = lb_store_blob(store, row->log);
    json_object_update_new(
        json,
        json_pack("{s:s?, s:s, s:b, s:b, s:s?, s:o?, s:o?, s:s?, s:s?}", "status",
                  lb_status_name(row->status), "build", column->run->build->name, "executed",
                  lb_column_executed(column, test), "hollow", lb_cell_hollow(column->cells[test]),
                  "reason", lb_column_reason(window, column, test), "seconds",
                  row->status && row->ms >= 0 ? json_real(row->ms / 1000.0) : NULL, "metrics",
                  lb_store_json(store, row->metrics), "disagreement",
                  lb_disagreement(window, column, test), "output", output));
    if (row->status == LB_UNSUPPORTED)
        add_skip(json, window, column, test);
    if (!row->status)
        lb_json_set_text(json, "reason",
                         column->entry->trust.fault   ? column->entry->trust.fault
                         : column->run->unnamed_tests ? "the log counts tests without naming them"
                                                      : "the run does not list it");
}

static json_t *lane_json(LbWindow *window, LbLedgers *ledgers, LbLane *lane, uint32_t test)
{
    const LbColumn *column = lb_window_column(window, lane->name);
    const LbLedger *ledger = lb_ledger_of(ledgers, lane);
    const LbRecord *record = lb_ledger_record(ledger, test);
    json_t *json = json_pack("{s:n, s:[], s:o}", "status", "blocked_by", "last_executed",
                             lb_moment_json(lb_ledger_build(ledger, record->executed)));
    if (column)
        add_result(json, window, column, test);
    else
        lb_json_set_text(json, "reason", "the lane is missing");
    if (lb_record_is_failing(record)) {
        json_object_set_new(json, "last_good",
                            lb_moment_json(lb_ledger_build(ledger, record->good)));
        json_object_set_new(json, "first_bad",
                            lb_moment_json(lb_ledger_build(ledger, record->first_bad)));
    }
    lb_json_set_flag(json, "flaky", lb_record_is_flaky(record));
    return json;
}

json_t *lb_why_test(LbWindow *window, LbLedgers *ledgers, uint32_t test)
{
    const LbHistory *history = window->history;
    const char *name = lb_history_name(history, test);
    json_t *answer = json_pack("{s:s, s:s, s:{}, s:[], s:[], s:[]}", "name", name, "kind", "test",
                               "lanes", "directives", "guards", "former_names");
    g_autoptr(GPtrArray) former = lb_former_names(ledgers, test);
    LB_EACH (const char, old_name, former)
        lb_json_add_text(lb_json_list(answer, "former_names"), old_name);
    LB_EACH (LbLane, lane, history->lanes)
        if (!lane->retired || lb_window_column(window, lane->name))
            json_object_set_new(lb_json_child(answer, "lanes"), lane->name,
                                lane_json(window, ledgers, lane, test));
    LB_EACH (const LbClause, clause, lb_clauses_of(window, test)) {
        g_autoptr(LbCitation) citation = lb_cite(history, test, clause);
        json_array_append_new(lb_json_list(answer, "directives"), lb_citation_json(citation));
    }
    LB_EACH (const LbGuard, guard, lb_guards_of(history->facts[test].test)) {
        g_autofree char *file = lb_facts_file(&history->facts[test], name, guard->file);
        json_t *copy = json_pack("{s:s, s:s, s:i}", "feature", guard->feature, "file", file, "line",
                                 guard->line);
        json_array_append_new(lb_json_list(answer, "guards"), copy);
    }
    return answer;
}
