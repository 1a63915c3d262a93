/* A lane's ledger as it is stored: what pruning leaves in place of the runs that it removes. */
#pragma once

#include "core/model/reach.h"
#include "store/read.h"

/* A build of the branch, as one more than its position. 0 is never. */
typedef uint32_t LbWhen;

static inline LbWhen lb_when(const LbBuild *build)
{
    return (LbWhen)build->position + 1;
}

/* NULL for never. */
static inline const LbBuild *lb_build_at(const GPtrArray *builds, LbWhen when)
{
    return lb_array_at(builds, (size_t)when - 1);
}

/* A test that still runs on a lane, but no longer on some of its devices. */
typedef struct {
    LbReach devices; /* 0 if there are none */
    LbWhen proved, since;
    LbCell was;
} LbDrop;

/* What a lane's runs have shown of one test. */
typedef struct {
    LbWhen proved;    /* its last proof: a failure, or an execution that tested something */
    LbWhen executed;  /* the last time that its commands ran */
    LbWhen good;      /* its last clean pass */
    LbWhen first_bad; /* the start of its last stretch of failures */
    LbWhen lost;      /* the first run after `proved` that showed it not running */
    /* A bit for each of the lane's recent runs, the latest lowest. */
    uint32_t flips, retries;
    LbReach reach; /* at the last proof that a tree judged */
    LbDrop drop;
    LbCell proof;   /* at `proved` */
    LbCell instead; /* what it last was while lost, or without its program */
    bool watched;   /* some proof came with output, so a printed skip would have been seen */
    bool closed;    /* it moved away or stopped mattering, which differs from never being seen */
} LbRecord;

static inline bool lb_record_is_blank(const LbRecord *record)
{
    return !record->proved && !record->executed && !record->closed;
}

typedef struct {
    uint32_t from, to;
    LbWhen when; /* the first build with the new name */
} LbMove;

typedef struct {
    GArray *records; /* by test id; those past its end are blank */
    GArray *moves;   /* oldest first */
} LbCheckpoint;

LbCheckpoint *lb_checkpoint_new(void);
void lb_checkpoint_free(LbCheckpoint *checkpoint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbCheckpoint, lb_checkpoint_free)

/* `builds` are those of the run's branch. A run without a checkpoint gives an empty one. */
LbCheckpoint *lb_store_checkpoint(LbStore *store, const GPtrArray *builds, const LbRun *run);
void lb_store_put_checkpoint(LbStore *store, const GPtrArray *builds, const LbRun *run,
                             const LbCheckpoint *checkpoint);
void lb_store_remove_checkpoint(LbStore *store, const LbRun *run);
