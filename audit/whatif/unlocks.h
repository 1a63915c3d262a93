/* The missing features that would let the most tests run. */
#pragma once

#include "audit/whatif/future.h"

/* A feature that no lane has, and the tests that it would let run. */
typedef struct {
    char *feature;
    LbStrings *tests;
} LbUnlock;

/* LbUnlock, the best first. */
GPtrArray *lb_unlocks(const LbFuture *future);
