/* Private to store/: writing the rows that describe a build and a run, wherever they came from. */
#pragma once

#include "core/model/arrival.h"
#include "store/read.h"

typedef enum {
    LB_REPLACE_NOTHING,
    LB_REPLACE_SHARD, /* the other shards' revisions and --partial still hold */
    LB_REPLACE_RUN,
} LbReplacing;

/* These return the id. A build or run that was pruned counts as whole again. */
int64_t lb_write_build(LbStore *store, const LbArrival *arrival, bool replace);
int64_t lb_write_run(LbStore *store, const LbArrival *arrival, LbReplacing replacing);
/* 0 if it is not stored. */
int64_t lb_find_run(LbStore *store, const LbArrival *arrival);

/* The mode, problem, outputs, signs and counts of `totals`. */
void lb_write_totals(LbStore *store, int64_t run, const LbRun *totals);
void lb_write_devices(LbStore *store, int64_t run, const GPtrArray *devices);
void lb_write_cells(LbStore *store, int64_t run, const LbCell *cells, size_t count);
