#include "audit/answers/nights.h"

#include "audit/fleet/failure.h"

static void free_cause(void *data)
{
    LbNewCause *cause = data;
    g_free(cause->example);
    g_ptr_array_unref(cause->tests);
    g_free(cause);
}

static void free_night(void *data)
{
    LbNight *night = data;
    for (LbNewsKind kind = 0; kind < LB_NEWS_KINDS; kind++)
        g_ptr_array_unref(night->news[kind]);
    g_ptr_array_unref(night->causes);
    lb_diff_free(night->diff);
    g_free(night);
}

static void add_to_cause(LbNight *night, GHashTable *by_signature, const LbHistory *history,
                         const LbRun *run, const LbChange *change)
{
    uint32_t test = lb_store_test_id(history->store, change->test);
    const char *signature = lb_failure_signature(history, run, test, lb_cell_status(change->to));
    LbNewCause *cause = g_hash_table_lookup(by_signature, signature);
    if (!cause) {
        uint32_t reason = *signature ? lb_store_reason(history->store, run, test) : 0;
        cause = g_new(LbNewCause, 1);
        *cause = (LbNewCause){g_strdup(lb_store_text(history->store, reason)), g_ptr_array_new()};
        g_hash_table_insert(by_signature, (void *)signature, cause);
        g_ptr_array_add(night->causes, cause);
    }
    g_ptr_array_add(cause->tests, (void *)change->test);
}

static int compare_causes(const void *a, const void *b)
{
    return LB_ORDER((*(LbNewCause *const *)b)->tests->len, (*(LbNewCause *const *)a)->tests->len);
}

static void add_lane(LbNight *night, GHashTable *by_signature, const LbHistory *history,
                     const LbLaneDiff *lane)
{
    const LbEntry *entry = lb_lane_in_build(lb_history_lane(history, lane->name), night->build);
    LB_EACH (const LbChange, change, lane->changes) {
        if (lb_cell_failed(change->to) && (!lb_cell_failed(change->from) || change->new_error)) {
            g_ptr_array_add(night->news[LB_NEWLY_FAILING], (void *)change->test);
            add_to_cause(night, by_signature, history, entry->run, change);
        }
        if (lb_change_stops_running(change))
            g_ptr_array_add(night->news[LB_STOPPED_RUNNING], (void *)change->test);
        if (change->fate == LB_GAINED ||
            (change->fate == LB_ADDED && lb_trust_shows_execution(&entry->trust, change->to)))
            g_ptr_array_add(night->news[LB_BEGAN_RUNNING], (void *)change->test);
    }
}

static LbNight *new_night(const LbHistory *history, LbLedgers *ledgers, const LbBuild *build)
{
    LbNight *night = g_new(LbNight, 1);
    *night = (LbNight){build,
                       lb_past_changes(history, ledgers, build),
                       {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()},
                       g_ptr_array_new_with_free_func(free_cause)};
    g_autoptr(GHashTable) by_signature = g_hash_table_new(NULL, NULL);
    LB_EACH (const LbLaneDiff, lane, night->diff->lanes)
        add_lane(night, by_signature, history, lane);
    for (LbNewsKind kind = 0; kind < LB_NEWS_KINDS; kind++)
        lb_strings_sort(night->news[kind]);
    LB_EACH (LbNewCause, cause, night->causes)
        lb_strings_sort(cause->tests);
    g_ptr_array_sort(night->causes, compare_causes);
    return night;
}

GPtrArray *lb_earlier_nights(const LbHistory *history, LbLedgers *ledgers, size_t most)
{
    size_t end = history->build->position, first = end;
    while (first && end - first < most && !((LbBuild *)history->builds->pdata[first - 1])->pruned)
        first--;
    GPtrArray *nights = g_ptr_array_new_with_free_func(free_night);
    for (size_t position = first; position < end; position++)
        g_ptr_array_add(nights, new_night(history, ledgers, history->builds->pdata[position]));
    return nights;
}

void lb_add_latest_night(GPtrArray *nights, const LbHistory *history, LbLedgers *ledgers)
{
    g_ptr_array_add(nights, new_night(history, ledgers, history->build));
}

static bool compares_every_run(const LbNight *night)
{
    bool whole = night->diff->lanes_compared >= night->build->runs->len;
    LB_EACH (const LbLaneDiff, lane, night->diff->lanes)
        whole &= !lane->fault;
    return whole;
}

LbTrend *lb_news_trend(const LbHistory *history, const GPtrArray *nights)
{
    static const char *const labels[] = {"Newly failing", "Stopped running", "Began running"};
    LbTrend *trend = lb_trend_empty(history);
    trend->title = g_strdup("Tests that changed in each build");
    trend->unit = "";
    for (LbNewsKind kind = 0; kind < LB_NEWS_KINDS; kind++) {
        GArray *points = lb_trend_add_series(trend, g_strdup(labels[kind]));
        LB_EACH (const LbNight, night, nights) {
            LbPoint point = {.build = night->build,
                             .value = night->news[kind]->len,
                             .doubtful = !compares_every_run(night)};
            if (night->diff->lanes_compared)
                g_array_append_val(points, point);
        }
    }
    return trend;
}
