/* What can be read from the store. Borrowed strings last until the transaction ends. */
#pragma once

#include "core/model/cell.h"
#include "core/model/device.h"
#include "store/store.h"

typedef struct {
    int64_t id;
    char *branch, *name;
    int64_t date;
    bool dated;
    size_t position; /* in its branch, oldest first */
    bool pruned;
    GPtrArray *runs, *pruned_runs; /* by lane */
} LbBuild;

/* The numbers are stored. */
typedef enum {
    LB_WHOLE,
    LB_PRUNED, /* its totals, revisions and devices remain */
    LB_TRACE,  /* pruned by format version 1, which left only a few tests' statuses */
} LbPruning;

typedef struct {
    int64_t id;
    const LbBuild *build;
    char *lane;
    char *declared_mode, *selector, *url;
    char *problem; /* why it is incomplete, or NULL */
    LbMode mode;
    bool partial;
    LbPruning pruning;
    bool has_cells; /* false for most pruned runs */
    bool has_checkpoint;
    bool outputs; /* whether passing tests' output was seen */
    int64_t counts[LB_STATUS_END];
    int64_t unnamed[LB_STATUS_END]; /* counted by a log that does not name them */
    int64_t tests, executed, failed, hollow, ms, unnamed_tests;
} LbRun;

static inline bool lb_run_is_complete(const LbRun *run)
{
    return !run->problem && !run->partial;
}

static inline bool lb_run_executed(const LbRun *run, LbCell cell)
{
    return run->mode != LB_MODE_BUILD_ONLY && lb_cell_ran(cell);
}

/* Whether a printed skip would have been seen. */
static inline bool lb_run_shows_output(const LbRun *run)
{
    return run->outputs || run->hollow;
}

/* The two terms of the pass rate. A pass that printed a skip is no pass. */
static inline int64_t lb_run_clean_passes(const LbRun *run)
{
    return run->executed ? run->counts[LB_PASS] + run->counts[LB_FLAKYPASS] - run->hollow : 0;
}

static inline int64_t lb_run_attempted(const LbRun *run)
{
    return run->mode == LB_MODE_BUILD_ONLY ? 0 : run->executed + run->counts[LB_UNRESOLVED];
}

/* A result, or one file's claim to it. Its fields are ids, 0 for none. */
typedef struct {
    uint32_t test, reason, log, metrics;
    int32_t ms;
    LbStatus status;
} LbRow;

static inline LbRow *lb_row_at(const GArray *rows, size_t index)
{
    return &g_array_index(rows, LbRow, index);
}

static inline LbCell lb_row_cell(const LbRow *row)
{
    return lb_cell_of(row->status, lb_status_passed(row->status) && row->reason);
}

/* One of a run's files as it is stored. */
typedef struct {
    int64_t id;
    int attempt;
    char *name, *digest;
    LbFormat format;
    json_t *facts;
    GArray *claims; /* LbRow, in order of name */
} LbStoredSource;

/* All of them, or else `only`. */
LbStrings *lb_store_branches(LbStore *store, const char *only);
/* A branch's builds with their runs, oldest first, the pruned ones among them. */
GPtrArray *lb_store_builds(LbStore *store, const char *branch);
/* One run, without its build. */
LbRun *lb_store_run(LbStore *store, int64_t id);
/* Likewise without its build. */
LbRun *lb_run_copy(const LbRun *run);
void lb_run_free(LbRun *run);
bool lb_store_has_lane(LbStore *store, const char *branch, const char *lane);

/* Names by id. Id 0 is no test. */
const GPtrArray *lb_store_test_names(LbStore *store);
uint32_t lb_store_test_id(LbStore *store, const char *name);
/* Gives a name that has no results an id for this reading transaction. */
uint32_t lb_store_borrow_test_id(LbStore *store, const char *name);
const char *lb_store_text(LbStore *store, uint32_t id);
json_t *lb_store_json(LbStore *store, uint32_t id);
char *lb_store_blob(LbStore *store, uint32_t id);

/* `count` cells, by test id. */
LbCell *lb_store_cells(LbStore *store, const LbRun *run, size_t count);
/* In order of test id. A pruned run has only those with a reason. */
GArray *lb_store_rows(LbStore *store, const LbRun *run);
/* The id of one result's reason. */
uint32_t lb_store_reason(LbStore *store, const LbRun *run, uint32_t test);
/* The id of each device's description, for lb_store_json. Equal devices have equal ids. */
GArray *lb_store_device_ids(LbStore *store, const LbRun *run);
GPtrArray *lb_store_devices(LbStore *store, const LbRun *run);
GPtrArray *lb_store_revisions(LbStore *store, const LbRun *run);
/* By attempt, and the most trusted format first. */
GPtrArray *lb_store_sources(LbStore *store, int64_t run);
