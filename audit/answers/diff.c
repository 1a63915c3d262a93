#include "audit/answers/diff.h"

static void free_lane(void *data)
{
    LbLaneDiff *lane = data;
    lb_environment_change_free(lane->environment);
    g_ptr_array_unref(lane->changes);
    g_free(lane);
}

static LbLaneDiff *add_lane(LbDiff *diff, const LbLane *source)
{
    LbLaneDiff *lane = g_new0(LbLaneDiff, 1);
    lane->name = lb_keep(diff->strings, source->name);
    lane->changes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(diff->lanes, lane);
    return lane;
}

static void compare_lane(LbDiff *diff, const LbHistory *history, const LbLaneEvents *events)
{
    const LbColumn *column = events->column;
    LbLaneDiff *lane = add_lane(diff, column->lane);
    lane->against = lb_keep(diff->strings, events->baseline->build->name);
    lane->fault = lb_keep(diff->strings, column->entry->trust.fault);
    lane->environment = lb_environment_change(history->store, events->baseline, column->run);
    for (size_t i = 0; i < events->events->len; i++) {
        LbEvent event = g_array_index(events->events, LbEvent, i);
        LbChange change = {.test = lb_history_name(history, event.test),
                           .fate = event.fate,
                           .from = event.from,
                           .to = event.to,
                           .devices = event.devices,
                           .new_error = event.old_reason != 0};
        if (event.old_test != event.test)
            change.old_name = lb_history_name(history, event.old_test);
        g_ptr_array_add(lane->changes, g_memdup2(&change, sizeof change));
    }
    diff->lanes_compared++;
    diff->changes += lane->changes->len;
}

static void add_flaky(LbDiff *diff, const LbWindow *window, const LbColumn *column,
                      const LbLedger *ledger, const LbRecent *recent)
{
    LB_EACH_TEST (test, window->tests) {
        const LbRecord *record = lb_ledger_record(ledger, test);
        if (!lb_is_flaky(recent, ledger, test) || !lb_cell_listed(column->cells[test]))
            continue;
        LbFlakyTest flaky = {.test = lb_history_name(window->history, test),
                             .lane = lb_keep(diff->strings, ledger->lane->name),
                             .retries = lb_record_retries(record),
                             .flips = lb_record_flips(record)};
        const LbRecurrence *wandering = lb_wandering_failure(recent, test, ledger->lane);
        if (wandering) {
            flaky.failures = wandering->failures;
            flaky.runs = wandering->runs;
            flaky.lanes = wandering->lanes;
        }
        g_ptr_array_add(diff->flaky, g_memdup2(&flaky, sizeof flaky));
    }
}

static LbDiff *new_diff(const LbBuild *build)
{
    LbDiff *diff = g_new0(LbDiff, 1);
    diff->strings = g_string_chunk_new(4096);
    diff->build = lb_keep(diff->strings, build->name);
    diff->lanes = g_ptr_array_new_with_free_func(free_lane);
    return diff;
}

LbDiff *lb_past_changes(const LbHistory *history, LbLedgers *ledgers, const LbBuild *build)
{
    LbDiff *diff = new_diff(build);
    LB_EACH (LbLane, lane, history->lanes) {
        const LbEntry *entry = lb_lane_in_build(lane, build);
        if (!entry)
            continue;
        g_autoptr(LbColumn) column = lb_column_new(history, lane, entry);
        LbLaneEvents events = lb_past_events(history, ledgers, column);
        if (events.baseline)
            compare_lane(diff, history, &events);
        g_array_unref(events.events);
    }
    return diff;
}

LbDiff *lb_diff(LbWindow *window, LbLedgers *ledgers, const LbEvents *events)
{
    const LbHistory *history = window->history;
    LbDiff *diff = new_diff(history->build);
    diff->against = lb_keep(diff->strings, events->against ? events->against->name : NULL);
    diff->issues = lb_issues_new(history->config);
    diff->causes = lb_causes(window, ledgers, events, diff->issues);
    lb_issues_find_stale(diff->issues, window, ledgers);
    diff->flaky = g_ptr_array_new_with_free_func(g_free);
    LB_EACH (const LbLane, lane, history->lanes) {
        const LbLaneEvents *own = lb_events_of_lane(events, lane);
        if (own && own->baseline)
            compare_lane(diff, history, own);
        else if (own)
            add_lane(diff, lane)->not_compared = "it has no complete run to compare with";
        else if (!lb_lane_has_ended(lane))
            add_lane(diff, lane)->not_compared = "it has no run in this build";
    }
    LB_EACH (const LbColumn, column, window->columns)
        add_flaky(diff, window, column, lb_ledger_of(ledgers, column->lane), events->recent);
    diff->slower = lb_slower(window, events);
    diff->uplifts = lb_uplifts(diff->lanes, window->history, ledgers);
    return diff;
}

void lb_diff_free(LbDiff *diff)
{
    if (!diff)
        return;
    g_ptr_array_unref(diff->lanes);
    g_clear_pointer(&diff->causes, g_ptr_array_unref);
    g_clear_pointer(&diff->flaky, g_ptr_array_unref);
    g_clear_pointer(&diff->issues, g_ptr_array_unref);
    g_clear_pointer(&diff->slower, lb_slower_free);
    g_clear_pointer(&diff->uplifts, lb_uplifts_free);
    g_string_chunk_free(diff->strings);
    g_free(diff);
}

static void free_shared(void *data)
{
    g_ptr_array_unref(((LbSharedChange *)data)->lanes);
    g_free(data);
}

static int compare_shared(const void *a, const void *b)
{
    return strcmp((*(LbSharedChange *const *)a)->change->test,
                  (*(LbSharedChange *const *)b)->change->test);
}

static guint hash_change(const void *change)
{
    return g_str_hash(((const LbChange *)change)->test);
}

static gboolean is_same_change(const void *a, const void *b)
{
    const LbChange *left = a, *right = b;
    return lb_same(left->test, right->test) && lb_same(left->old_name, right->old_name) &&
           lb_cell_status(left->from) == lb_cell_status(right->from) &&
           left->to.bits == right->to.bits && left->devices == right->devices;
}

GPtrArray *lb_diff_shared_changes(const LbDiff *diff, LbFate fate, GHashTable *except)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(free_shared);
    g_autoptr(GHashTable) index = g_hash_table_new(hash_change, is_same_change);
    LB_EACH (const LbLaneDiff, lane, diff->lanes) {
        LB_EACH (const LbChange, change, lane->changes) {
            if (change->fate != fate || (except && g_hash_table_contains(except, change)))
                continue;
            LbSharedChange *shared = g_hash_table_lookup(index, change);
            if (!shared) {
                shared = g_new(LbSharedChange, 1);
                *shared = (LbSharedChange){change, g_ptr_array_sized_new(1)};
                g_hash_table_insert(index, (void *)change, shared);
                g_ptr_array_add(all, shared);
            }
            g_ptr_array_add(shared->lanes, (void *)lane->name);
        }
    }
    g_ptr_array_sort(all, compare_shared);
    return all;
}
