/* Why a test runs on no lane. */
#pragma once

#include "audit/features/blockers.h"

/* False if a lane that is missing, broken or unnamed may be the one that runs it, or if it is the
 * half of a pair of tests that is skipped by design. */
bool lb_surely_never_ran(LbWindow *window, uint32_t test);

/* In words, a few clauses that between them block it on every lane. Adds those to `chosen`. */
char *lb_fleet_blocker(LbWindow *window, uint32_t test, GPtrArray *chosen);
