/* What the ledger says has happened to each test between a baseline and a lane's run. `diff`, the
 * causes, the gates and the site all select from these events. */
#pragma once

#include "audit/fleet/window.h"
#include "audit/ledger/losses.h"
#include "audit/ledger/recent.h"

/* The most pressing first. */
typedef enum {
    LB_REGRESSED,
    LB_SILENCED,
    LB_LOST,
    LB_REMOVED,
    LB_FIXED,
    LB_GAINED,
    LB_CHANGED,
    LB_ADDED,
    LB_MOVED,
    LB_UNCHANGED, /* or unknown; it has no event */
} LbFate;

const char *lb_fate_name(LbFate fate);

static inline bool lb_fate_is_loss(LbFate fate)
{
    return fate == LB_SILENCED || fate == LB_LOST || fate == LB_REMOVED;
}

typedef struct {
    uint32_t test, old_test; /* these differ if it moved */
    LbFate fate;
    LbCell from, to;
    LbReach devices;     /* of a loss on only some; else 0 */
    uint32_t old_reason; /* set if it failed in the baseline too, for another cause */
} LbEvent;

/* It fails, and did not in the baseline. */
static inline bool lb_event_is_new_failure(const LbEvent *event)
{
    return lb_cell_failed(event->to) && !lb_cell_failed(event->from);
}

/* One lane's run in the build being read, beside its baseline. */
typedef struct {
    const LbColumn *column;
    const LbLedger *ledger;
    const LbRun *baseline; /* NULL if there is no sound run to compare with */
    GArray *events;        /* by name */
    /* LbLoss: the ledger's own, and those that a baseline on another branch reveals or passes on.
     */
    GArray *losses;
} LbLaneEvents;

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

/* These give NULL when there is none. */
const LbLaneEvents *lb_events_of_lane(const LbEvents *events, const LbLane *lane);
const LbEvent *lb_event_of_test(const LbLaneEvents *lane, uint32_t test);
