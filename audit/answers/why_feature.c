#include "audit/answers/why.h"

bool lb_need_was_met(LbNeed need, const char *feature, LbCell cell, const GPtrArray *devices)
{
    bool all_have = devices->len > 0;
    LB_EACH (const LbDevice, device, devices)
        all_have &= lb_device_has(device, feature) == LB_TRUE;
    return lb_cell_passed_cleanly(cell) &&
           (all_have ||
            (need.kind == LB_NEED_REQUIRES && lb_devices_have(devices, feature) != LB_FALSE));
}

/* A pruned run has no statuses, but the ledger knows where each test last passed. */
static const LbBuild *last_exercised(const LbLedger *ledger, const LbFeature *feature)
{
    const LbHistory *history = ledger->history;
    for (size_t position = ledger->lane->entries->len; position-- > 0;) {
        const LbRun *run = ((LbEntry *)ledger->lane->entries->pdata[position])->run;
        g_autoptr(GPtrArray) devices = lb_store_devices(history->store, run);
        if (run->mode == LB_MODE_BUILD_ONLY || lb_devices_have(devices, feature->name) == LB_FALSE)
            continue;
        g_autofree LbCell *cells = run->has_cells ? lb_history_cells(history, run) : NULL;
        for (size_t i = 0; i < feature->needs->len; i++) {
            LbNeed need = g_array_index(feature->needs, LbNeed, i);
            LbCell cell = cells ? cells[need.test] : LB_NO_CELL;
            if (lb_ledger_record(ledger, need.test)->good == lb_when(run->build))
                cell = lb_cell_of(LB_PASS, false);
            if (lb_need_was_met(need, feature->name, cell, devices))
                return run->build;
        }
    }
    return NULL;
}

json_t *lb_why_feature(LbWindow *window, LbLedgers *ledgers, const LbFeature *feature)
{
    static const char *const kinds[] = {"guard", "config", "REQUIRES"};
    const LbHistory *history = window->history;
    g_autoptr(LbStrings) lanes = lb_window_lanes(window);
    json_t *answer = lb_feature_json(lanes, feature);
    lb_json_set_text(answer, "kind", "feature");
    json_t *last = lb_json_child(answer, "last_exercised"),
           *needers = lb_json_list(answer, "needed_by");
    LB_EACH (const LbLane, lane, history->lanes) {
        const LbBuild *build = last_exercised(lb_ledger_of(ledgers, lane), feature);
        if (build)
            json_object_set_new(last, lane->name, lb_moment_json(build));
    }
    for (size_t i = 0; i < feature->needs->len; i++) {
        LbNeed need = g_array_index(feature->needs, LbNeed, i);
        json_array_append_new(needers, json_pack("{s:s, s:s, s:b}", "test",
                                                 lb_history_name(history, need.test), "through",
                                                 kinds[need.kind], "executed",
                                                 lb_window_executed(window, need.test)));
    }
    return answer;
}
