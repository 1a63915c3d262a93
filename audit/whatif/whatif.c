#include "audit/whatif/whatif.h"

static void free_narrowing(void *data)
{
    g_free(((LbNarrowing *)data)->test);
    g_free(((LbNarrowing *)data)->devices);
    g_free(data);
}

static void free_change(void *data)
{
    LbLaneChange *change = data;
    g_free(change->lane);
    g_ptr_array_unref(change->narrowed);
    for (size_t i = 0; i < G_N_ELEMENTS(change->tests); i++)
        g_ptr_array_unref(change->tests[i]);
    g_free(change);
}

static LbLaneChange *change_for(GPtrArray *changes, const char *lane)
{
    LB_EACH (LbLaneChange, change, changes)
        if (lb_same(change->lane, lane))
            return change;
    LbLaneChange *change = g_new(LbLaneChange, 1);
    *change = (LbLaneChange){g_strdup(lane),
                             {lb_strings_new(), lb_strings_new(), lb_strings_new()},
                             g_ptr_array_new_with_free_func(free_narrowing)};
    g_ptr_array_add(changes, change);
    return change;
}

static void compare_tests(LbWhatifAnswer *answer, const LbFuture *future)
{
    LB_EACH_TEST (test, future->tests) {
        const char *name = lb_history_name(future->window->history, test);
        LbTruth anywhere = LB_FALSE;
        LB_EACH (const LbFutureLane, lane, future->lanes) {
            LbTruth runs = lane->runs[test];
            anywhere = MAX(anywhere, runs);
            GPtrArray *changes = lane->column ? answer->changed : answer->added;
            if (runs != lb_truth(lane->column && lb_column_executed(lane->column, test)))
                lb_strings_add(change_for(changes, lane->name)->tests[runs], name);
            if (lane->drops[test])
                g_ptr_array_add(
                    change_for(changes, lane->name)->narrowed,
                    g_memdup2(&(LbNarrowing){g_strdup(name), lb_reach_devices(lane->drops[test])},
                              sizeof(LbNarrowing)));
        }
        if (anywhere != lb_truth(lb_window_executed(future->window, test)))
            lb_strings_add(answer->tests[anywhere], name);
    }
}

static void compare_features(LbWhatifAnswer *answer, const LbFuture *future,
                             const GPtrArray *features)
{
    LB_EACH (const LbFeature, feature, features) {
        if (feature->echo)
            continue;
        bool exercised = false;
        LB_EACH (const LbFutureLane, lane, future->lanes)
            exercised |= lb_future_lane_exercises(future, lane, feature->name);
        if (feature->state == LB_FEATURE_EXERCISED && !exercised)
            lb_strings_add(answer->features_lost, feature->name);
        if (feature->state == LB_FEATURE_NEVER && exercised)
            lb_strings_add(answer->features_gained, feature->name);
    }
}

static void add_caveats(LbStrings *caveats, const LbWindow *window)
{
    LB_EACH (const LbLane, lane, window->history->lanes) {
        const LbColumn *column = lb_window_column(window, lane->name);
        if (lane->overdue || (column && !column->entry->trust.sound))
            lb_strings_printf(caveats, "%s %s, so what it would run is not counted in full",
                              lane->name, column ? "has no sound run" : "is missing");
        else if (column && column->entry != lb_lane_latest(lane))
            lb_strings_printf(caveats, "%s is judged by its last sound run, in %s", lane->name,
                              column->run->build->name);
    }
}

/* Passes elsewhere say nothing of a backend or a type of device that no lane has. */
static void warn_of_last_lanes(LbStrings *caveats, const LbWindow *window, const LbStrings *leaving)
{
    const LbConfig *config = window->history->config;
    g_autofree char *all = g_strjoin(" ", lb_convention(config, "backends"),
                                     lb_convention(config, "device-types"), NULL);
    g_auto(GStrv) kinds = lb_text_split(all, ";, ");
    LB_EACH_STRING (kind, kinds) {
        g_autoptr(LbStrings) lanes = lb_strings_new();
        bool stays = false;
        LB_EACH (const LbColumn, column, window->columns) {
            if (lb_column_has(window, column, kind) != LB_TRUE)
                continue;
            lb_strings_add(lanes, column->lane->name);
            stays |= !lb_strings_have(leaving, column->lane->name);
        }
        g_autofree char *names = lb_strings_join(lanes, ", ", 4);
        if (lanes->len && !stays)
            lb_strings_printf(caveats, "%s %s the only %s %s, so nothing would be tested on %s",
                              names, lanes->len == 1 ? "is" : "are", kind,
                              lanes->len == 1 ? "lane" : "lanes", kind);
    }
}

static bool check_scenario(const LbWindow *window, const LbScenario *scenario, GError **error)
{
    LB_EACH (const char, name, scenario->dropped) {
        const LbLane *lane = lb_history_lane(window->history, name);
        if (lane && lb_window_column(window, lane->name))
            continue;
        g_autoptr(LbStrings) lanes = lb_window_lanes(window);
        g_autofree char *names = lb_strings_join(lanes, ", ", 20);
        return lb_fail(error, "there is no lane '%s' to drop; the lanes are %s", name, names);
    }
    return true;
}

LbWhatifAnswer *lb_whatif(LbSurvey *survey, const LbScenario *scenario, GError **error)
{
    const LbHistory *history = survey->history;
    if (!check_scenario(survey->window, scenario, error))
        return NULL;
    g_autoptr(LbFuture) future = lb_future_new(survey->window, scenario);
    bool adds = scenario->added->len > 0;
    LbWhatifAnswer *answer = g_new(LbWhatifAnswer, 1);
    *answer = (LbWhatifAnswer){.build = g_strdup(history->build->name),
                               .prediction = adds || scenario->edited_trees->len,
                               .needs_tree = adds && !history->tree_build,
                               .tests = {lb_strings_new(), lb_strings_new(), lb_strings_new()},
                               .features_gained = lb_strings_new(),
                               .features_lost = lb_strings_new(),
                               .caveats = lb_strings_new(),
                               .added = g_ptr_array_new_with_free_func(free_change),
                               .changed = g_ptr_array_new_with_free_func(free_change),
                               .minimal = scenario->minimal ? lb_minimal(future) : NULL};
    LB_EACH (const LbNewLane, lane, scenario->added)
        change_for(answer->added, lane->name);
    add_caveats(answer->caveats, survey->window);
    g_autoptr(LbStrings) leaving =
        lb_strings_copy(answer->minimal ? answer->minimal->redundant : NULL);
    LB_EACH (const char, name, scenario->dropped)
        lb_strings_add(leaving, lb_history_lane(history, name)->name);
    if (!adds)
        warn_of_last_lanes(answer->caveats, survey->window, leaving);
    compare_tests(answer, future);
    compare_features(answer, future, lb_survey_features(survey));
    return answer;
}

void lb_whatif_answer_free(LbWhatifAnswer *answer)
{
    g_free(answer->build);
    for (size_t i = 0; i < G_N_ELEMENTS(answer->tests); i++)
        g_ptr_array_unref(answer->tests[i]);
    g_ptr_array_unref(answer->features_gained);
    g_ptr_array_unref(answer->features_lost);
    g_ptr_array_unref(answer->caveats);
    g_ptr_array_unref(answer->added);
    g_ptr_array_unref(answer->changed);
    g_clear_pointer(&answer->minimal, lb_minimal_free);
    g_free(answer);
}
