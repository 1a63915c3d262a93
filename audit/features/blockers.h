/* Why a test was skipped on a lane. */
#pragma once

#include "audit/features/predict.h"

/* The clauses that block it on some device, with any that lit named. If nothing surely does, those
 * that may, and `certain` is false. Free the array only. */
GPtrArray *lb_blockers(LbWindow *window, const LbColumn *column, uint32_t test, bool *certain);

/* "REQUIRES: a; UNSUPPORTED: b", else the runner's own words, else NULL. */
char *lb_blockers_text(LbWindow *window, const LbColumn *column, uint32_t test);

/* The least that would let it run on that lane, in words, or NULL. */
char *lb_smallest_change(LbWindow *window, const LbColumn *column, uint32_t test);

/* In words, where lit's result is not what the directives and features predict; else NULL. */
const char *lb_disagreement(LbWindow *window, const LbColumn *column, uint32_t test);
