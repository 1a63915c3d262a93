/* Each lane of a build beside its baseline. `diff`, the causes, the gates and the site all select
 * from these events. */
#pragma once

#include "audit/ledger/lane_events.h"
#include "audit/ledger/recent.h"

typedef struct {
    const LbBuild *against; /* NULL for each lane's previous sound run */
    GPtrArray *lanes;       /* LbLaneEvents, for each lane that has a run in the build */
    LbRecent *recent;
    /* The history up to `against`, unless that is in this one's past. */
    LbHistory *other;
    LbLedgers *other_ledgers;
    /* The branch of `against` when this one began, unless they are one. */
    LbHistory *fork;
    LbLedgers *fork_ledgers;
} LbEvents;

LbEvents *lb_events_new(const LbWindow *window, LbLedgers *ledgers, const LbBuild *against);
void lb_events_free(LbEvents *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbEvents, lb_events_free)

/* What an earlier run's events were, without its losses. Unref `events`. Ask oldest first. */
LbLaneEvents lb_past_events(const LbHistory *history, LbLedgers *ledgers, const LbColumn *column);

/* NULL if the lane has no run in the build. */
const LbLaneEvents *lb_events_of_lane(const LbEvents *events, const LbLane *lane);
