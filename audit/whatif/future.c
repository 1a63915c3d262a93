#include "audit/whatif/future.h"

#include "audit/features/reach.h"
#include "audit/ledger/moves.h"
#include "core/model/test_name.h"

/* XFAIL decides where a test runs only among several devices. */
static bool can_block(const LbClause *clause, const LbFutureLane *lane)
{
    return lb_clause_can_block(clause) ||
           (clause->kind == LB_DIRECTIVE_XFAIL && lane->devices->len > 1);
}

static bool same_conditions(const LbFutureLane *lane, const GPtrArray *before,
                            const GPtrArray *after)
{
    size_t i = 0, j = 0;
    for (;; i++, j++) {
        const LbClause *a, *b;
        while ((a = lb_array_at(before, i)) && !can_block(a, lane))
            i++;
        while ((b = lb_array_at(after, j)) && !can_block(b, lane))
            j++;
        if (!a || !b)
            return !a && !b;
        if (a->kind != b->kind || a->text != b->text || a->uncertain != b->uncertain)
            return false;
    }
}

/* The faults for which lit runs a test nowhere, as bits. */
static int faults_of(const LbTreeTest *test)
{
    return test ? (test->error != NULL) | test->no_run << 1 | test->stray << 2 : 0;
}

static bool same_folder_settings(const LbTreeTest *before, const LbTreeTest *after)
{
    for (size_t i = 0;; i++) {
        const LbLocalFeature *a = lb_array_at(before->features, i),
                             *b = lb_array_at(after->features, i);
        if (!a || !b)
            return !a && !b && before->optional == after->optional &&
                   g_strcmp0(before->config_digest, after->config_digest) == 0;
        if (!lb_same(a->name, b->name) || a->certain != b->certain || a->removed != b->removed)
            return false;
    }
}

/* The scenario edits a local config above the test that is not wholly understood. */
static bool has_unread_edit(const LbTreeTest *before, const LbTreeTest *after)
{
    return before && after->config_digest && !lb_same(before->config_digest, after->config_digest);
}

static bool is_unchanged(const LbFuture *future, const LbFutureLane *lane, uint32_t test)
{
    const LbTreeTest *before = future->window->history->facts[test].test,
                     *after = future->facts[test].test;
    if (faults_of(before) != faults_of(after))
        return false;
    return before == after ||
           (before && after && same_folder_settings(before, after) &&
            same_conditions(lane, lb_clauses_of(future->window, test), future->clauses[test]));
}

/* What lit reported stands wherever the scenario changes nothing. */
static LbTruth fate(const LbFuture *future, const LbFutureLane *lane, uint32_t test, bool deleted)
{
    const LbHistory *history = future->window->history;
    const LbTreeTest *facts = future->facts[test].test;
    bool executed = lane->column && lb_column_executed(lane->column, test);
    if (deleted || (lane->column && lane->column->run->mode == LB_MODE_BUILD_ONLY))
        return LB_FALSE;
    if (lane->column && is_unchanged(future, lane, test))
        return lb_truth(executed);
    if (facts && facts->stray)
        return LB_FALSE;
    LB_EACH (const LbSkipNeed, need, lb_skip_needs_of(future->window, test))
        if (!need->printed && !executed &&
            lb_devices_offer(history->config, lane->devices, need->feature) == LB_FALSE)
            return LB_FALSE;
    LbProbe probe = {.config = history->config, .column = lane->column, .test = facts};
    LbTruth predicted = lb_predict(probe, lane->devices, future->clauses[test]);
    /* Without the tree, skip reasons may not have shown every condition. */
    if (!facts)
        return MIN(predicted, LB_UNKNOWN);
    if (predicted == lb_truth(executed) && has_unread_edit(history->facts[test].test, facts))
        return LB_UNKNOWN;
    bool is_only_reported =
        lane->column && !history->facts[test].test && lb_cell_listed(lane->column->cells[test]);
    return predicted == LB_UNKNOWN && is_only_reported ? lb_truth(executed) : predicted;
}

static bool in_edited_suite(const LbHistory *history, const LbScenario *scenario, uint32_t test)
{
    LB_EACH (const LbTree, tree, scenario->edited_trees)
        if (tree->whole && lb_text_after(lb_text_after(lb_history_name(history, test), tree->suite),
                                         LB_NAME_SEPARATOR))
            return true;
    return false;
}

static void free_lane(void *lane)
{
    g_free(((LbFutureLane *)lane)->runs);
    g_free(((LbFutureLane *)lane)->drops);
    g_free(lane);
}

/* lit would still run it, but an edit may take its program from some devices, or from all. */
static void check_reach(const LbFuture *future, const LbFutureLane *lane, uint32_t test)
{
    const LbHistory *history = future->window->history;
    const LbTreeTest *before = history->facts[test].test, *after = future->facts[test].test;
    if (before == after || !lane->column || !lb_column_executed(lane->column, test))
        return;
    LbReach was = lb_predict_reach(history, before, lane->devices),
            is = lb_predict_reach(history, after, lane->devices);
    LbReach dropped = was && is && was != is ? lb_reach_dropped(was, is, false) : 0;
    if (dropped && !lb_reach_may_execute(is))
        lane->runs[test] = LB_FALSE;
    else
        lane->drops[test] = dropped;
}

static void add_lane(LbFuture *future, LbFutureLane lane, const bool *deleted)
{
    lane.runs = g_new0(LbTruth, future->window->history->test_count);
    lane.drops = g_new0(LbReach, future->window->history->test_count);
    LB_EACH_TEST (test, future->tests) {
        lane.runs[test] = fate(future, &lane, test, deleted[test]);
        if (lane.runs[test] != LB_FALSE)
            check_reach(future, &lane, test);
    }
    g_ptr_array_add(future->lanes, g_memdup2(&lane, sizeof lane));
}

/* A test that the edit only moves is judged under the name that it has today. */
static void undo_moves(const LbHistory *history, const LbScenario *scenario, LbWindow *window,
                       LbFacts *facts)
{
    g_autofree LbCell *before = g_malloc0(history->test_count);
    g_autofree LbCell *after = g_malloc0(history->test_count);
    for (uint32_t test = 1; test < history->test_count; test++) {
        if (facts[test].test)
            after[test] = lb_cell_of(LB_PASS, false);
        if (lb_window_lists(window, test) &&
            (facts[test].test || in_edited_suite(history, scenario, test)))
            before[test] = lb_cell_of(LB_PASS, false);
    }
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(LbMove));
    lb_find_edit_moves(history, scenario->edited_trees, before, after, moves);
    for (size_t i = 0; i < moves->len; i++) {
        LbMove move = g_array_index(moves, LbMove, i);
        facts[move.from] = facts[move.to];
        facts[move.to] = (LbFacts){0};
    }
}

static void imagine(LbFuture *future, const LbScenario *scenario)
{
    LbFacts *facts = future->facts;
    LbWindow *window = future->window;
    const LbHistory *history = window->history;
    g_autofree bool *deleted = g_new0(bool, history->test_count);
    undo_moves(history, scenario, window, facts);
    for (uint32_t test = 1; test < history->test_count; test++) {
        bool edited = facts[test].test != NULL;
        deleted[test] = !edited && in_edited_suite(history, scenario, test);
        if (!edited && !deleted[test])
            facts[test] = history->facts[test];
        if (!edited && !lb_window_lists(window, test))
            continue;
        if (edited)
            future->clauses[test] = lb_clauses_of_facts(window, facts[test].test);
        else if (!deleted[test])
            future->clauses[test] = lb_clauses_of(window, test);
        g_array_append_val(future->tests, test);
    }
    lb_history_sort_tests(history, future->tests);
    LB_EACH (const LbColumn, column, window->columns) {
        bool dropped = false;
        LB_EACH (const char, name, scenario->dropped)
            dropped |= lb_history_lane(history, name) == column->lane;
        if (!dropped)
            add_lane(future,
                     (LbFutureLane){column->lane->name, column, column->devices, NULL, NULL},
                     deleted);
    }
    LB_EACH (const LbNewLane, lane, scenario->added)
        add_lane(future, (LbFutureLane){lane->name, NULL, lane->devices, NULL, NULL}, deleted);
}

LbFuture *lb_future_new(LbWindow *window, const LbScenario *scenario)
{
    size_t test_count = window->history->test_count;
    LbFuture *future = g_new(LbFuture, 1);
    *future = (LbFuture){.window = window,
                         .lanes = g_ptr_array_new_with_free_func(free_lane),
                         .facts = lb_facts_index(scenario->edited_trees, test_count),
                         .clauses = g_new0(const GPtrArray *, test_count),
                         .tests = g_array_new(false, false, sizeof(uint32_t))};
    imagine(future, scenario);
    future->needs = lb_needs(window, future->tests, future->facts, future->clauses);
    return future;
}

void lb_future_free(LbFuture *future)
{
    g_ptr_array_unref(future->lanes);
    g_free(future->facts);
    g_free(future->clauses);
    g_array_unref(future->tests);
    g_hash_table_unref(future->needs);
    g_free(future);
}

bool lb_future_lane_exercises(const LbFuture *future, const LbFutureLane *lane, const char *feature)
{
    const LbColumn *column = lane->column;
    const GArray *needs = g_hash_table_lookup(future->needs, feature);
    for (size_t i = 0; needs && i < needs->len; i++) {
        LbNeed need = g_array_index(needs, LbNeed, i);
        /* A test that fails or is hollow there today is not expected to do better. */
        bool passes = !column || !lb_column_executed(column, need.test) ||
                      lb_cell_passed_cleanly(column->cells[need.test]);
        LbProbe probe = {.config = future->window->history->config,
                         .column = column,
                         .test = future->facts[need.test].test};
        if (lane->runs[need.test] == LB_TRUE && passes &&
            lb_need_met(need, feature, probe, lane->devices, future->clauses[need.test]) == LB_TRUE)
            return true;
    }
    return false;
}
