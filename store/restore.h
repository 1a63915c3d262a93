/* Storing what is left of runs that were pruned elsewhere: in an export, or by format version 1. */
#pragma once

#include "core/model/arrival.h"
#include "core/model/reach.h"
#include "store/read.h"

typedef struct {
    const char *test, *reason;
    LbCell cell;
    LbReach reach;
} LbKeptResult;

/* Marks the build pruned, unless it has a whole run. */
void lb_store_restore_build(LbStore *store, const LbArrival *build);

/* `arrival` places the run, and `totals` gives what was derived from its files. `results` holds
 * LbKeptResult, or is NULL if none were kept. A run of which more is stored stays as it is. */
void lb_store_restore_run(LbStore *store, const LbArrival *arrival, const LbRun *totals,
                          const GPtrArray *devices, const GArray *results);

/* The id of a name that may have no results. */
uint32_t lb_store_restore_name(LbStore *store, const char *name);

/* Format version 1 kept a test's last execution or failure, and its last clean pass. */
typedef struct {
    const char *branch, *build, *lane, *test;
    const char *devices; /* a JSON array of descriptions */
    int64_t date;
    LbCell cell;
} LbMemory;

/* Stores the memories of each run as a trace. Sorts the array. */
void lb_store_restore_memories(LbStore *store, GArray *memories);
