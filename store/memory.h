/* What pruned runs last showed of each test on each lane. */
#pragma once

#include "store/read.h"

typedef struct {
    const char *lane, *test, *build;
    const char *devices; /* a JSON array of device descriptions */
    bool clean;          /* its last pass with no printed skip, not its last execution or failure */
    int64_t date;
    LbCell cell;
} LbMemory;

/* Oldest first. */
GArray *lb_store_memories(LbStore *store, const char *branch);
/* Keeps the later of `memory` and what is remembered already. */
void lb_store_put_memory(LbStore *store, const char *branch, const LbMemory *memory);
/* Remembers each of `runs`, which are about to be pruned. */
void lb_store_memorize(LbStore *store, const GPtrArray *runs);
