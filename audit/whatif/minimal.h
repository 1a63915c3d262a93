/* The fewest lanes that cover what the fleet covers. */
#pragma once

#include "audit/whatif/unlocks.h"

typedef struct {
    LbStrings *kept, *redundant;
    bool exact;
    GPtrArray *unlocks; /* LbUnlock, the best first */
} LbMinimal;

LbMinimal *lb_minimal(const LbFuture *future);
void lb_minimal_free(LbMinimal *minimal);
