/* What the ledger says has happened to each test between a baseline and one lane's run. */
#pragma once

#include "audit/ledger/losses.h"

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
    GArray *losses;        /* LbLoss: the ledger's own, and those inherited from another branch */
} LbLaneEvents;

/* Fills the lane's events. `other` is the ledger as of the baseline, if the lane's own never
 * stepped over that, and else NULL. The losses that it reveals are added to the lane's. */
void lb_find_events(LbLaneEvents *lane, const LbHistory *history, const LbEntry *baseline,
                    const LbLedger *other);

/* NULL if the test has none. */
const LbEvent *lb_event_of_test(const LbLaneEvents *lane, uint32_t test);
