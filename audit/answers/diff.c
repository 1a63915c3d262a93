#include "audit/answers/diff.h"

#include "audit/answers/causes.h"
#include "audit/fleet/environment.h"
#include "audit/ledger/track.h"
#include "core/model/test_name.h"

const LbRun *lb_baseline(const LbHistory *history, const LbColumn *column, const LbBuild *against)
{
    if (!against) {
        const LbEntry *previous = lb_lane_sound_before(column->lane, column->entry->position);
        return previous ? previous->run : NULL;
    }
    const LbRun *run = lb_build_run(against, history->config, column->lane->name);
    const LbEntry *entry = lb_lane_in_build(column->lane, against);
    return run && lb_run_is_complete(run) && (!entry || entry->sound) ? run : NULL;
}

static const char *kind_of_disappearance(const LbRun *after, LbCell from, const char *name)
{
    if (!lb_run_shows_skip(after, LB_NO_RESULT))
        return NULL;
    if (!lb_status_failed(lb_cell_status(from)))
        return "removed";
    return lb_name_is_placeholder(name) ? "fixed" : "silenced";
}

/* NULL where nothing changed, or where an unfinished run leaves it unknown. */
static const char *kind_of(const LbRun *before, const LbRun *after, LbCell from, LbCell to,
                           const char *name)
{
    LbStatus was = lb_cell_status(from), is = lb_cell_status(to);
    bool executed = lb_run_executed(before, from), executes = lb_run_executed(after, to);
    if (!to)
        return from ? kind_of_disappearance(after, from, name) : NULL;
    if (is >= LB_SKIPPED && !lb_run_shows_skip(after, to))
        return NULL;
    if (!from)
        return before->unnamed_tests ? (lb_status_failed(is) ? "regressed" : NULL) : "added";
    if (lb_status_failed(is))
        return was == is ? NULL : lb_status_failed(was) ? "changed" : "regressed";
    if (lb_status_failed(was)) {
        if (!lb_status_ran(is) || (executed && !executes) || to & LB_CELL_HOLLOW)
            return "silenced";
        return is == LB_XFAIL ? "changed" : "fixed";
    }
    if (to & LB_CELL_HOLLOW && !(from & LB_CELL_HOLLOW) && (was != is || before->outputs))
        return "changed";
    if (executed != executes)
        return executes ? "gained" : "lost";
    if (was == LB_XFAIL && lb_status_passed(to))
        return "fixed";
    return was == is ? NULL : "changed";
}

static int compare_changes(const void *a, const void *b, void *history)
{
    return strcmp(lb_history_name(history, ((const LbChange *)a)->test),
                  lb_history_name(history, ((const LbChange *)b)->test));
}

GArray *lb_changes(const LbHistory *history, const LbRun *baseline, const LbColumn *column)
{
    g_autofree LbCell *before = lb_history_cells(history, baseline);
    g_autofree uint32_t *old_tests = g_new0(uint32_t, history->test_count);
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(LbMove));
    if (lb_run_shows_skip(column->run, LB_NO_RESULT) && !baseline->unnamed_tests)
        lb_find_moves(history, before, column->cells, moves);
    for (size_t i = 0; i < moves->len; i++) {
        LbMove move = g_array_index(moves, LbMove, i);
        old_tests[move.to] = move.from;
        before[move.to] = before[move.from];
        before[move.from] = LB_NO_RESULT;
    }
    GArray *changes = g_array_new(false, false, sizeof(LbChange));
    for (uint32_t test = 1; test < history->test_count; test++) {
        const char *kind = kind_of(baseline, column->run, before[test], column->cells[test],
                                   lb_history_name(history, test));
        /* A move must not hide that the test also broke or stopped running. */
        if (old_tests[test] && !lb_same(kind, "regressed") && !lb_same(kind, "silenced") &&
            !lb_same(kind, "lost"))
            kind = "moved";
        if (kind)
            g_array_append_vals(changes,
                                &(LbChange){test, old_tests[test] ? old_tests[test] : test, kind,
                                            before[test], column->cells[test]},
                                1);
    }
    g_array_sort_with_data(changes, compare_changes, (void *)history);
    return changes;
}

static void compare_lane(json_t *answer, const LbHistory *history, const LbColumn *column,
                         const LbRun *baseline)
{
    const char *lane = column->lane->name;
    json_t *environment = lb_environment_change(history->store, baseline, column->run);
    g_autoptr(GArray) changes = lb_changes(history, baseline, column);
    for (size_t i = 0; i < changes->len; i++) {
        LbChange change = g_array_index(changes, LbChange, i);
        json_t *json = json_pack(
            "{s:s, s:s, s:s, s:s?, s:s?, s:s?}", "test", lb_history_name(history, change.test),
            "lane", lane, "kind", change.kind, "from", lb_status_name(lb_cell_status(change.from)),
            "to", lb_status_name(lb_cell_status(change.to)), "old_name",
            change.old_test != change.test ? lb_history_name(history, change.old_test) : NULL);
        lb_json_set_flag(json, "hollow", change.to & LB_CELL_HOLLOW);
        json_object_update(json, environment);
        json_array_append_new(lb_json_list(answer, "changes"), json);
    }
    g_autofree char *summary = lb_environment_text(environment);
    lb_json_set_text(environment, "against", baseline->build->name);
    lb_json_set_text(environment, "summary", summary);
    lb_json_set_text(environment, "broken", column->entry->fault);
    json_object_set_new(lb_json_child(answer, "lanes"), lane, environment);
}

json_t *lb_diff(LbWindow *window, const LbBuild *against)
{
    const LbHistory *history = window->history;
    json_t *answer =
        json_pack("{s:s, s:s?, s:[], s:{}, s:{}}", "build", history->build->name, "against",
                  against ? against->name : NULL, "changes", "lanes", "not_compared");
    LB_EACH (const LbLane, lane, history->lanes) {
        const LbColumn *column = lb_window_column(window, lane->name);
        bool is_own = column && column->run->build == history->build;
        const LbRun *baseline = is_own ? lb_baseline(history, column, against) : NULL;
        if (baseline)
            compare_lane(answer, history, column, baseline);
        else if (is_own || !lane->retired)
            lb_json_set_text(lb_json_child(answer, "not_compared"), lane->name,
                             is_own ? "it has no complete run to compare with"
                                    : "it has no run in this build");
    }
    json_object_set_new(answer, "causes", lb_causes(window));
    json_object_set_new(answer, "flaky", lb_flaky(window));
    return answer;
}
