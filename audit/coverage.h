/* Why a test runs on no lane. */
#pragma once

#include "audit/blockers.h"

/* False if a lane that is missing, broken or unnamed may be the one that runs it, or if it is the
 * half of a pair of tests that is skipped by design. */
bool lb_surely_never_ran(LbWindow *window, uint32_t test);

/* The clause that blocks it on every lane, else each lane's, in words. */
char *lb_fleet_blocker(LbWindow *window, uint32_t test);
