#include "audit/answers/why.h"

#include "audit/ledger/track.h"
#include "store/memory.h"

bool lb_need_was_met(LbNeed need, const char *feature, LbCell cell, const GPtrArray *devices)
{
    bool all_have = devices->len > 0;
    LB_EACH (const LbDevice, device, devices)
        all_have &= lb_device_has(device, feature) == LB_TRUE;
    return lb_status_passed(cell) && (all_have || (need.kind == LB_NEED_REQUIRES &&
                                                   lb_devices_have(devices, feature) != LB_FALSE));
}

static json_t *last_in_runs(const LbHistory *history, const LbLane *lane, const LbFeature *feature)
{
    for (size_t position = lane->entries->len; position-- > 0;) {
        const LbRun *run = ((LbEntry *)lane->entries->pdata[position])->run;
        g_autoptr(GPtrArray) devices = lb_store_devices(history->store, run);
        if (run->mode == LB_MODE_BUILD_ONLY || lb_devices_have(devices, feature->name) == LB_FALSE)
            continue;
        g_autofree LbCell *cells = lb_history_cells(history, run);
        for (size_t i = 0; i < feature->needs->len; i++) {
            LbNeed need = g_array_index(feature->needs, LbNeed, i);
            if (lb_need_was_met(need, feature->name, cells[need.test], devices))
                return lb_moment_json(&(LbMoment){run->build->name, run->build->date, NULL});
        }
    }
    return NULL;
}

static json_t *last_in_memories(const LbHistory *history, const LbLane *lane,
                                const LbFeature *feature)
{
    g_autoptr(GHashTable) needs = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < feature->needs->len; i++) {
        LbNeed *need = &g_array_index(feature->needs, LbNeed, i);
        g_hash_table_insert(needs, (void *)lb_history_name(history, need->test), need);
    }
    for (size_t i = history->memories->len; i-- > 0;) {
        const LbMemory *memory = &g_array_index(history->memories, LbMemory, i);
        const LbNeed *need = g_hash_table_lookup(needs, memory->test);
        if (!need || memory->date > history->build->date ||
            !lb_same(lb_config_lane_name(history->config, memory->lane), lane->name))
            continue;
        json_auto_t *descriptions = json_loads(memory->devices ? memory->devices : "[]", 0, NULL);
        g_autoptr(GPtrArray) devices = lb_devices_new();
        LB_EACH_JSON (description, descriptions)
            g_ptr_array_add(devices, lb_device_from_json(description));
        if (lb_need_was_met(*need, feature->name, memory->cell, devices))
            return lb_moment_json(&(LbMoment){memory->build, memory->date, NULL});
    }
    return NULL;
}

json_t *lb_why_feature(LbWindow *window, const LbFeature *feature)
{
    static const char *const kinds[] = {"guard", "config", "REQUIRES"};
    const LbHistory *history = window->history;
    json_t *answer = lb_feature_json(window, feature);
    lb_json_set_text(answer, "kind", "feature");
    json_t *last = lb_json_child(answer, "last_exercised"),
           *needers = lb_json_list(answer, "needed_by");
    LB_EACH (const LbLane, lane, history->lanes) {
        json_t *moment = last_in_runs(history, lane, feature);
        moment = moment ? moment : last_in_memories(history, lane, feature);
        if (moment)
            json_object_set_new(last, lane->name, moment);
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
