/* A build and its runs, without their results. */
#pragma once

#include "core/model/cell.h"
#include "core/model/signs.h"

typedef struct {
    int64_t id;
    char *branch, *name;
    int64_t date;
    bool dated;
    size_t position; /* in its branch, oldest first */
    int64_t stored;  /* higher for a build that a later command added to */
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
    uint32_t part; /* not 0 if it is one target of a stored run; see store/parts.h */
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
    /* Passes that are hollow by the tree; `hollow` has those that say so. */
    int64_t without_program;
    LbSigns signs;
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

static inline int64_t lb_run_hollow(const LbRun *run)
{
    return run->hollow + run->without_program;
}

/* The two terms of the pass rate. A hollow pass is no pass. */
static inline int64_t lb_run_clean_passes(const LbRun *run)
{
    return run->executed ? run->counts[LB_PASS] + run->counts[LB_FLAKYPASS] - lb_run_hollow(run)
                         : 0;
}

static inline int64_t lb_run_attempted(const LbRun *run)
{
    return run->mode == LB_MODE_BUILD_ONLY ? 0 : run->executed + run->counts[LB_UNRESOLVED];
}

/* Counts `count` more tests of a status into its totals. Its mode must be set. */
static inline void lb_run_count(LbRun *run, LbStatus status, int64_t count)
{
    run->counts[status] += count;
    run->tests += count;
    if (lb_run_executed(run, lb_cell_of(status, false)))
        run->executed += count;
    if (lb_status_failed(status))
        run->failed += count;
}

/* Without its build. */
LbRun *lb_run_copy(const LbRun *run);
void lb_run_free(LbRun *run);

LbBuild *lb_build_new(const char *branch, const char *name, int64_t date);
/* An empty array that frees the builds put into it. */
GPtrArray *lb_builds_new(void);
/* Adds one with no runs, which is not stored, after at least one other. */
void lb_builds_append_empty(GPtrArray *builds, const char *name, int64_t date);
