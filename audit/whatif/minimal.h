/* The fewest lanes that cover what the fleet covers, and the features that would unlock the most.
 */
#pragma once

#include "audit/whatif/future.h"

/* A feature that no lane has, and the tests that it would let run. */
typedef struct {
    char *feature;
    LbStrings *tests;
} LbUnlock;

typedef struct {
    LbStrings *kept, *redundant;
    bool exact;
    GPtrArray *unlocks; /* LbUnlock, the best first */
} LbMinimal;

/* LbUnlock, the best first. */
GPtrArray *lb_unlocks(const LbFuture *future);
LbMinimal *lb_minimal(const LbFuture *future);
void lb_minimal_free(LbMinimal *minimal);
