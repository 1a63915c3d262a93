/* Features in the imagined fleet. */
#include "audit/whatif/whatif.h"

typedef struct {
    GHashTable *needs;
    uint32_t test;
} Collector;

static void add_need(const char *feature, LbNeedKind kind, void *data)
{
    Collector *collector = data;
    if (!g_hash_table_contains(collector->needs, feature))
        g_hash_table_insert(collector->needs, g_strdup(feature),
                            g_array_new(false, false, sizeof(LbNeed)));
    g_array_append_vals(g_hash_table_lookup(collector->needs, feature),
                        &(LbNeed){collector->test, kind}, 1);
}

GHashTable *lb_future_needs(const LbFuture *future)
{
    Collector collector = {lb_table_new((GDestroyNotify)g_array_unref), 0};
    LB_EACH_TEST (test, future->tests) {
        collector.test = test;
        lb_each_need(future->window, future->facts[test].test, future->clauses[test], add_need,
                     &collector);
    }
    LB_EACH (const LbFeature, feature, future->features) {
        for (size_t i = 0; i < feature->needs->len; i++) {
            collector.test = g_array_index(feature->needs, LbNeed, i).test;
            if (g_array_index(feature->needs, LbNeed, i).kind == LB_NEED_CONFIG)
                add_need(feature->name, LB_NEED_CONFIG, &collector);
        }
    }
    return collector.needs;
}

bool lb_future_lane_covers(const LbFuture *future, const LbFutureLane *lane, const char *feature,
                           const GArray *needs)
{
    const LbColumn *column = lane->column;
    for (size_t i = 0; needs && i < needs->len; i++) {
        LbNeed need = g_array_index(needs, LbNeed, i);
        /* A test that fails or is hollow there today is not expected to do better. */
        if (lane->runs[need.test] != LB_TRUE || (column && lb_column_executed(column, need.test) &&
                                                 !lb_cell_passed_cleanly(column->cells[need.test])))
            continue;
        if (need.kind == LB_NEED_REQUIRES ||
            (column ? lb_column_had_for(future->window, column, need.test, feature)
                    : lb_devices_have(lane->devices, feature)) == LB_TRUE)
            return true;
    }
    return false;
}
