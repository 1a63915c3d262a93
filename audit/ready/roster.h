/* Which lanes ran in a build, and which of the others it needs. The gate, the headline, the cards
 * and the summary all read this. */
#pragma once

#include "audit/ready/gates.h"

typedef enum { LB_LANE_RAN, LB_LANE_MISSING, LB_LANE_NOT_DUE } LbPresence;

typedef struct {
    char *lane;
    LbPresence presence;
    char *why;    /* it is missing, not due or empty; NULL if it ran and counts */
    bool retired; /* and yet it is here, for what it left open */
    bool broken;
    bool empty; /* its run is broken, and has no result at all */
} LbAttendance;

/* By name. Lanes that have ended and left nothing open are not in it. */
GPtrArray *lb_roster(const LbReadiness *readiness);
/* Why the verdict takes a run for broken, or NULL. */
const char *lb_run_fault(const LbReadiness *readiness, const LbColumn *column);
/* NULL if the roster does not have the lane. */
const LbAttendance *lb_attendance_of(const GPtrArray *roster, const char *lane);
