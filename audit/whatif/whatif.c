#include "audit/whatif/whatif.h"

#include "audit/ledger/moves.h"

static bool same_conditions(const GPtrArray *before, const GPtrArray *after)
{
    size_t i = 0, j = 0;
    for (;; i++, j++) {
        const LbClause *a, *b;
        while ((a = lb_array_at(before, i)) && !lb_clause_can_block(a))
            i++;
        while ((b = lb_array_at(after, j)) && !lb_clause_can_block(b))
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

static bool is_unchanged(const LbFuture *future, uint32_t test)
{
    const LbTreeTest *before = future->window->history->facts[test].test,
                     *after = future->facts[test].test;
    if (faults_of(before) != faults_of(after))
        return false;
    return before == after ||
           (before && after &&
            same_conditions(lb_clauses_of(future->window, test), future->clauses[test]));
}

/* What lit reported stands wherever the scenario changes nothing. */
static LbTruth fate(const LbFuture *future, const LbFutureLane *lane, uint32_t test, bool deleted)
{
    const LbHistory *history = future->window->history;
    const LbTreeTest *facts = future->facts[test].test;
    bool executed = lane->column && lb_column_executed(lane->column, test);
    if (deleted || (lane->column && lane->column->run->mode == LB_MODE_BUILD_ONLY))
        return LB_FALSE;
    if (lane->column && is_unchanged(future, test))
        return lb_truth(executed);
    if (facts && facts->stray)
        return LB_FALSE;
    LbProbe probe = {.config = history->config, .column = lane->column, .test = facts};
    LbTruth predicted = lb_predict(probe, lane->devices, future->clauses[test]);
    /* Without the tree, skip reasons may not have shown every condition. */
    if (!facts)
        return MIN(predicted, LB_UNKNOWN);
    return predicted == LB_UNKNOWN && lane->column && !history->facts[test].test &&
                   lb_cell_listed(lane->column->cells[test])
               ? lb_truth(executed)
               : predicted;
}

static bool in_edited_suite(const LbHistory *history, const LbScenario *scenario, uint32_t test)
{
    LB_EACH (const LbTree, tree, scenario->edited_trees)
        if (tree->whole &&
            lb_text_after(lb_text_after(lb_history_name(history, test), tree->suite), " :: "))
            return true;
    return false;
}

static void free_lane(void *lane)
{
    g_free(((LbFutureLane *)lane)->runs);
    g_free(lane);
}

static void add_lane(LbFuture *future, LbFutureLane lane, const bool *deleted)
{
    lane.runs = g_new0(LbTruth, future->window->history->test_count);
    LB_EACH_TEST (test, future->tests)
        lane.runs[test] = fate(future, &lane, test, deleted[test]);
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
    lb_find_moves(history, history->build, before, after, moves);
    for (size_t i = 0; i < moves->len; i++) {
        LbMove move = g_array_index(moves, LbMove, i);
        facts[move.from] = facts[move.to];
        facts[move.to] = (LbFacts){0};
    }
}

static void imagine(LbFuture *future, const LbScenario *scenario, LbFacts *facts)
{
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
        future->clauses[test] = edited          ? lb_clauses_of_facts(window, facts[test].test)
                                : deleted[test] ? NULL
                                                : lb_clauses_of(window, test);
        g_array_append_val(future->tests, test);
    }
    lb_history_sort_tests(history, future->tests);
    LB_EACH (const LbColumn, column, window->columns) {
        bool dropped = false;
        LB_EACH (const char, name, scenario->dropped)
            dropped |= lb_history_lane(history, name) == column->lane;
        if (!dropped)
            add_lane(future, (LbFutureLane){column->lane->name, column, column->devices, NULL},
                     deleted);
    }
    LB_EACH (const LbNewLane, lane, scenario->added)
        add_lane(future, (LbFutureLane){lane->name, NULL, lane->devices, NULL}, deleted);
}

static void compare_tests(json_t *answer, const LbFuture *future)
{
    LB_EACH_TEST (test, future->tests) {
        const char *name = lb_history_name(future->window->history, test);
        LbTruth anywhere = LB_FALSE;
        LB_EACH (const LbFutureLane, lane, future->lanes) {
            LbTruth runs = lane->runs[test];
            anywhere = MAX(anywhere, runs);
            if (!lane->column && runs != LB_FALSE)
                lb_json_add_text(
                    lb_json_list(lb_json_child(lb_json_child(answer, "lanes"), lane->name),
                                 runs == LB_TRUE ? "runs" : "unknown"),
                    name);
            if (lane->column && runs != lb_truth(lb_column_executed(lane->column, test)))
                lb_json_add_text(
                    lb_json_list(lb_json_child(lb_json_child(answer, "changes"), lane->name),
                                 runs == LB_TRUE    ? "starts"
                                 : runs == LB_FALSE ? "stops"
                                                    : "unknown"),
                    name);
        }
        if (anywhere != lb_truth(lb_window_executed(future->window, test)))
            lb_json_add_text(lb_json_list(answer, anywhere == LB_TRUE    ? "gained"
                                                  : anywhere == LB_FALSE ? "lost"
                                                                         : "unknown"),
                             name);
    }
}

static void compare_features(json_t *answer, const LbFuture *future)
{
    g_autoptr(GHashTable) needs = lb_future_needs(future);
    LB_EACH (const LbFeature, feature, future->features) {
        bool covered = false;
        LB_EACH (const LbFutureLane, lane, future->lanes)
            covered |= lb_future_lane_covers(future, lane, feature->name,
                                             g_hash_table_lookup(needs, feature->name));
        if (feature->state == LB_FEATURE_EXERCISED && !covered)
            lb_json_add_text(lb_json_list(answer, "features_lost"), feature->name);
        if (feature->state == LB_FEATURE_NEVER && covered)
            lb_json_add_text(lb_json_list(answer, "features_gained"), feature->name);
    }
}

static bool check_scenario(const LbWindow *window, const LbScenario *scenario, GError **error)
{
    LB_EACH (const char, name, scenario->dropped) {
        const LbLane *lane = lb_history_lane(window->history, name);
        if (lane && lb_window_column(window, lane->name))
            continue;
        json_auto_t *lanes = json_array();
        LB_EACH (const LbColumn, column, window->columns)
            lb_json_add_text(lanes, column->lane->name);
        g_autofree char *names = lb_json_join(lanes, ", ", 20);
        return lb_fail(error, "there is no lane '%s' to drop; the lanes are %s", name, names);
    }
    return true;
}

json_t *lb_whatif(LbWindow *window, const LbScenario *scenario, GError **error)
{
    const LbHistory *history = window->history;
    if (!check_scenario(window, scenario, error))
        return NULL;
    g_autoptr(GPtrArray) lanes = g_ptr_array_new_with_free_func(free_lane);
    g_autofree LbFacts *facts = lb_facts_index(scenario->edited_trees, history->test_count);
    g_autofree const GPtrArray **clauses = g_new0(const GPtrArray *, history->test_count);
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GPtrArray) features = lb_features(window);
    LbFuture future = {window, lanes, facts, clauses, tests, features};
    imagine(&future, scenario, facts);

    bool adds = lb_array_at(scenario->added, 0) != NULL;
    json_t *answer =
        json_pack("{s:s, s:b, s:b, s:[], s:[], s:[], s:[], s:[], s:{}, s:{}, s:[]}", "build",
                  history->build->name, "prediction", adds || scenario->edited_trees->len,
                  "needs_tree", adds && !history->tree_build, "gained", "lost", "unknown",
                  "features_gained", "features_lost", "lanes", "changes", "minimal");
    LB_EACH (const LbNewLane, lane, scenario->added)
        json_object_set_new(lb_json_child(answer, "lanes"), lane->name,
                            json_pack("{s:[], s:[]}", "runs", "unknown"));
    json_t *caveats = lb_json_list(answer, "caveats");
    LB_EACH (const LbLane, lane, history->lanes) {
        const LbColumn *column = lb_window_column(window, lane->name);
        if (lane->overdue || (column && !column->entry->trust.sound))
            lb_json_add_printf(caveats, "%s %s, so what it would run is not counted in full",
                               lane->name, column ? "has no sound run" : "is missing");
        else if (column && column->entry != lb_lane_latest(lane))
            lb_json_add_printf(caveats, "%s is judged by its last sound run, in %s", lane->name,
                               column->run->build->name);
    }
    compare_tests(answer, &future);
    compare_features(answer, &future);
    if (scenario->minimal)
        lb_add_minimal(answer, &future);
    return answer;
}
