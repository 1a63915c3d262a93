#include "audit/answers/matrix.h"

#include "core/base/date.h"

json_t *lb_run_json(LbStore *store, const LbRun *run)
{
    json_t *json = json_pack(
        "{s:s, s:s, s:s, s:b, s:b, s:s?, s:I, s:I, s:I, s:I, s:o, s:o, s:s?, s:{}, s:[]}", "build",
        run->build->name, "date", lb_date_day(run->build->date).text, "mode",
        lb_mode_name(run->mode), "complete", lb_run_is_complete(run), "partial", run->partial,
        "problem", run->problem, "tests", (json_int_t)run->tests, "executed",
        (json_int_t)run->executed, "failed", (json_int_t)run->failed, "hollow",
        (json_int_t)run->hollow, "counts", lb_counts_to_json(run->counts), "unnamed",
        lb_counts_to_json(run->unnamed), "url", run->url, "revisions", "devices");
    json_auto_t *revisions = lb_store_revisions(store, run);
    LB_EACH_JSON (revision, revisions)
        json_object_set(lb_json_child(json, "revisions"),
                        json_string_value(json_array_get(revision, 0)),
                        json_array_get(revision, 1));
    g_autoptr(GPtrArray) devices = lb_store_devices(store, run);
    LB_EACH (const LbDevice, device, devices) {
        json_t *description = lb_device_to_json(device);
        json_object_del(description, "families");
        json_array_append_new(lb_json_list(json, "devices"), description);
    }
    return json;
}

static void add_tests(json_t *list, const LbWindow *window)
{
    json_t *statuses[LB_STATUS_END];
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
        statuses[status] = json_string(lb_status_name(status));
    LB_EACH_TEST (test, window->tests) {
        json_t *results = json_object();
        LB_EACH (const LbColumn, column, window->columns)
            if (lb_cell_listed(column->cells[test]))
                json_object_set_nocheck(results, column->lane->name,
                                        statuses[lb_column_status(column, test)]);
        json_array_append_new(list, json_pack("{s:s, s:o}", "name",
                                              lb_history_name(window->history, test), "results",
                                              results));
    }
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
        json_decref(statuses[status]);
}

json_t *lb_matrix(const LbWindow *window)
{
    const LbHistory *history = window->history;
    json_t *answer =
        json_pack("{s:s, s:s, s:[], s:{}, s:{}, s:[]}", "branch", history->build->branch, "build",
                  history->build->name, "lanes", "runs", "missing", "tests");
    LB_EACH (const LbColumn, column, window->columns) {
        json_t *run = lb_run_json(history->store, column->run);
        lb_json_set_text(run, "broken", column->entry->trust.fault);
        lb_json_add_text(lb_json_list(answer, "lanes"), column->lane->name);
        json_object_set_new(lb_json_child(answer, "runs"), column->lane->name, run);
    }
    LB_EACH (const LbLane, lane, history->lanes)
        if (lane->overdue)
            lb_json_set_text(lb_json_child(answer, "missing"), lane->name,
                             lb_lane_latest(lane) ? lb_lane_latest(lane)->run->build->name : NULL);
    add_tests(lb_json_list(answer, "tests"), window);
    return answer;
}
