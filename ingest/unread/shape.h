/* When a file in no known format counts as results. */
#pragma once

#include "core/base/base.h"

/* A note may mention a pass or a failure or two; it seldom lists both kinds, or many of one. */
static inline bool lb_looks_like_results(int64_t passes, int64_t failures)
{
    return passes + failures >= 10 || failures >= 5 || (failures && passes >= 3);
}
