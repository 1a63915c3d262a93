/* Passes that look clean, and that the tree gives reason to doubt. */
#pragma once

#include "audit/features/predict.h"

/* Whether the lane is known to lack what a guard of the test checks for. */
bool lb_guard_is_unmet(LbWindow *window, const LbColumn *column, uint32_t test,
                       const LbGuard *guard);

/* NULL unless the result is a suspected hollow pass. Then its unmet guards, which are none if it
 * seems not to execute its program at all. Free the array only. */
GPtrArray *lb_hollow_suspicion(LbWindow *window, const LbColumn *column, uint32_t test);
