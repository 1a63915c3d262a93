#include "audit/answers/diff.h"

#include "audit/answers/causes.h"
#include "audit/fleet/environment.h"

static void compare_lane(json_t *answer, const LbHistory *history, const LbLaneEvents *events)
{
    const LbColumn *column = events->column;
    const LbRun *baseline = events->baseline;
    const char *lane = column->lane->name;
    json_t *environment = lb_environment_change(history->store, baseline, column->run);
    const GArray *changes = events->events;
    for (size_t i = 0; i < changes->len; i++) {
        LbEvent change = g_array_index(changes, LbEvent, i);
        json_t *json = json_pack(
            "{s:s, s:s, s:s, s:s?, s:s?, s:s?}", "test", lb_history_name(history, change.test),
            "lane", lane, "kind", lb_fate_name(change.fate), "from",
            lb_status_name(lb_cell_status(change.from)), "to",
            lb_status_name(lb_cell_status(change.to)), "old_name",
            change.old_test != change.test ? lb_history_name(history, change.old_test) : NULL);
        lb_json_set_flag(json, "hollow", lb_cell_hollow(change.to));
        json_object_update(json, environment);
        json_array_append_new(lb_json_list(answer, "changes"), json);
    }
    g_autofree char *summary = lb_environment_text(environment);
    lb_json_set_text(environment, "against", baseline->build->name);
    lb_json_set_text(environment, "summary", summary);
    lb_json_set_text(environment, "broken", column->entry->trust.fault);
    json_object_set_new(lb_json_child(answer, "lanes"), lane, environment);
}

json_t *lb_diff(LbWindow *window, LbLedgers *ledgers, const LbEvents *events)
{
    const LbBuild *against = events->against;
    const LbHistory *history = window->history;
    json_t *answer =
        json_pack("{s:s, s:s?, s:[], s:{}, s:{}}", "build", history->build->name, "against",
                  against ? against->name : NULL, "changes", "lanes", "not_compared");
    LB_EACH (const LbLane, lane, history->lanes) {
        const LbLaneEvents *is_own = lb_events_of_lane(events, lane);
        if (is_own && is_own->baseline)
            compare_lane(answer, history, is_own);
        else if (is_own || !lane->retired)
            lb_json_set_text(lb_json_child(answer, "not_compared"), lane->name,
                             is_own ? "it has no complete run to compare with"
                                    : "it has no run in this build");
    }
    json_object_set_new(answer, "causes", lb_causes(window, ledgers, events));
    json_object_set_new(answer, "flaky", lb_flaky(window, ledgers));
    return answer;
}
