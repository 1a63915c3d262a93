/* One lane's changes since its baseline. */
#pragma once

#include "audit/fleet/environment.h"
#include "audit/ledger/events.h"

typedef struct {
    const char *test, *old_name; /* the second is NULL unless it moved */
    LbFate fate;
    LbCell from, to;
    LbReach devices; /* of a loss on only some; else 0 */
    bool new_error;  /* it failed before too, for another cause */
} LbChange;

/* A deleted test counts only if it was running. */
static inline bool lb_change_stops_running(const LbChange *change)
{
    return change->fate == LB_LOST || change->fate == LB_SILENCED ||
           (change->fate == LB_REMOVED && lb_cell_ran(change->from));
}

typedef struct {
    const char *name;
    const char *not_compared; /* why not; else NULL, and the rest is set */
    const char *against, *fault;
    LbEnvironmentChange *environment;
    GPtrArray *changes; /* by name */
} LbLaneDiff;
