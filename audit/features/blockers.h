/* Why a test was skipped on a lane. */
#pragma once

#include "audit/features/predict.h"

/* The clauses that block it on some device, with any that lit named. If nothing surely does, those
 * that may, and `certain` is false. Free the array only. */
GPtrArray *lb_blockers(LbWindow *window, const LbColumn *column, uint32_t test, bool *certain);

/* One of them in words; for a minimum, with what the lane's driver has. */
char *lb_blocker_text(const LbWindow *window, const LbColumn *column, uint32_t test,
                      const LbClause *clause);
/* "REQUIRES: a; UNSUPPORTED: b", else the runner's own words, else NULL. */
char *lb_blockers_text(LbWindow *window, const LbColumn *column, uint32_t test);

/* In words, where lit's result is not what the directives and features predict; else NULL. */
const char *lb_disagreement(LbWindow *window, const LbColumn *column, uint32_t test);
