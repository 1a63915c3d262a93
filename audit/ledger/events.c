#include "audit/ledger/events.h"

#include "audit/ledger/inherit.h"

/* `lane` may be another history's, or NULL. */
static const LbEntry *find_baseline(const LbBuild *against, const LbColumn *column,
                                    const LbLane *lane)
{
    if (!lane)
        return NULL;
    const LbEntry *entry =
        against ? lb_lane_in_build(lane, against) : lb_column_sound_before(column);
    return entry && entry->trust.sound && entry->run->has_cells ? entry : NULL;
}

static void inherit_from_fork(const LbEvents *events, const LbLaneEvents *lane)
{
    const LbLane *at_fork = lb_history_lane(events->fork, lane->column->lane->name);
    if (at_fork)
        lb_inherit_open(lane->ledger, lane->column, lb_ledger_of(events->fork_ledgers, at_fork),
                        lane->losses);
    for (size_t i = 0; i < lane->losses->len; i++) {
        LbLoss *loss = &g_array_index(lane->losses, LbLoss, i);
        loss->passed_elsewhere |= lb_ever_passed(events->fork, events->fork_ledgers, loss->test);
    }
}

static void add_lane(LbEvents *events, const LbWindow *window, const LbColumn *column,
                     LbLedgers *ledgers)
{
    const LbLane *there =
        events->other ? lb_history_lane(events->other, column->lane->name) : column->lane;
    const LbEntry *baseline = find_baseline(events->against, column, there);
    const LbLedger *ledger = lb_ledger_of(ledgers, column->lane);
    const LbLedger *other =
        events->other && there ? lb_ledger_of(events->other_ledgers, there) : NULL;
    LbLaneEvents *lane = g_new(LbLaneEvents, 1);
    *lane = (LbLaneEvents){column, ledger, baseline ? baseline->run : NULL,
                           g_array_new(false, false, sizeof(LbEvent)),
                           lb_ledger_losses(ledger, events->against ? NULL : window)};
    g_ptr_array_add(events->lanes, lane);
    if (baseline)
        lb_find_events(lane, window->history, baseline, other);
    else if (other)
        lb_inherit_open(ledger, column, other, lane->losses);
    if (events->fork)
        inherit_from_fork(events, lane);
}

LbLaneEvents lb_past_events(const LbHistory *history, LbLedgers *ledgers, const LbColumn *column)
{
    const LbEntry *baseline = find_baseline(NULL, column, column->lane);
    LbLaneEvents lane = {
        column, lb_ledger_after(ledgers, column->lane, column->entry->position + 1),
        baseline ? baseline->run : NULL, g_array_new(false, false, sizeof(LbEvent)), NULL};
    if (baseline)
        lb_find_events(&lane, history, baseline, NULL);
    return lane;
}

static void free_lane(void *data)
{
    LbLaneEvents *lane = data;
    g_array_unref(lane->events);
    g_array_unref(lane->losses);
    g_free(lane);
}

LbEvents *lb_events_new(const LbWindow *window, LbLedgers *ledgers, const LbBuild *against)
{
    const LbHistory *history = window->history;
    LbEvents *events = g_new0(LbEvents, 1);
    events->against = against;
    events->recent = lb_recent_new(history, ledgers);
    events->lanes = g_ptr_array_new_with_free_func(free_lane);
    if (against && (!lb_same(against->branch, history->build->branch) ||
                    against->position > history->build->position))
        events->other = lb_history_load(history->store, history->config, against->branch,
                                        against->name, NULL, NULL);
    if (events->other)
        events->other_ledgers = lb_ledgers_new(events->other);
    if (against && !lb_same(against->branch, history->build->branch))
        events->fork = lb_history_at_fork(history, against->branch);
    if (events->fork)
        events->fork_ledgers = lb_ledgers_new(events->fork);
    LB_EACH (const LbColumn, column, window->columns)
        if (column->run->build == history->build)
            add_lane(events, window, column, ledgers);
    return events;
}

void lb_events_free(LbEvents *events)
{
    if (!events)
        return;
    g_ptr_array_unref(events->lanes);
    lb_recent_free(events->recent);
    lb_ledgers_free(events->other_ledgers);
    lb_history_free(events->other);
    lb_ledgers_free(events->fork_ledgers);
    lb_history_free(events->fork);
    g_free(events);
}

const LbLaneEvents *lb_events_of_lane(const LbEvents *events, const LbLane *lane)
{
    LB_EACH (const LbLaneEvents, candidate, events->lanes)
        if (candidate->column->lane == lane)
            return candidate;
    return NULL;
}
