/* What can be read from the store. Borrowed strings last until the transaction ends. */
#pragma once

#include "core/model/device.h"
#include "core/model/revision.h"
#include "core/model/run.h"
#include "store/intern.h"
#include "store/rows.h"

/* One of a run's files as it is stored. */
typedef struct {
    int64_t id;
    int attempt;
    char *name, *digest;
    char *origin;      /* or NULL */
    const char *label; /* its name, or its origin if a file from elsewhere has that name too */
    LbFormat format;
    json_t *facts;
    GArray *claims; /* LbRow, in order of name */
} LbStoredSource;

/* All of them, or else `only`. */
LbStrings *lb_store_branches(LbStore *store, const char *only);
/* The date of each other branch's first build, as int64_t. */
GArray *lb_store_branch_starts(LbStore *store, const char *except);
/* The date of the latest build of any branch that is no later than `limit`; 0 if there is none. */
int64_t lb_store_latest_date(LbStore *store, int64_t limit);
/* A branch's builds with their runs, oldest first, the pruned ones among them. */
GPtrArray *lb_store_builds(LbStore *store, const char *branch);
/* Adds one with no runs, which is not stored, after at least one other. */
void lb_builds_append_empty(GPtrArray *builds, const char *name, int64_t date);
/* One run, without its build. */
LbRun *lb_store_run(LbStore *store, int64_t id);
bool lb_store_has_lane(LbStore *store, const char *branch, const char *lane);

/* `count` cells, by test id. */
LbCell *lb_store_cells(LbStore *store, const LbRun *run, size_t count);
/* The same by the ids of the names as they were reported; see joins.h. */
LbCell *lb_store_reported_cells(LbStore *store, const LbRun *run, size_t count);
/* In order of test id. A pruned run has only those with a reason. */
GArray *lb_store_rows(LbStore *store, const LbRun *run);
/* The id of one result's reason. */
uint32_t lb_store_reason(LbStore *store, const LbRun *run, uint32_t test);
uint32_t lb_store_log(LbStore *store, const LbRun *run, uint32_t test);
uint32_t lb_store_metrics(LbStore *store, const LbRun *run, uint32_t test);
/* In milliseconds. The `ms` of a part is that of the whole run. */
int64_t lb_store_duration(LbStore *store, const LbRun *run);
/* The id of each device's description, for lb_store_json. Equal devices have equal ids. */
GArray *lb_store_device_ids(LbStore *store, const LbRun *run);
GPtrArray *lb_store_devices(LbStore *store, const LbRun *run);
GPtrArray *lb_store_revisions(LbStore *store, const LbRun *run);
/* By attempt, and the most trusted format first. */
GPtrArray *lb_store_sources(LbStore *store, int64_t run);
