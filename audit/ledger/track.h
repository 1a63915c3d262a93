/* What a lane's whole history says of each test, following it through moves. */
#pragma once

#include "audit/ledger/moves.h"

/* A build, which may have been pruned. */
typedef struct {
    const char *build;
    int64_t date;
    const LbEntry *entry; /* NULL if it was pruned */
} LbMoment;

/* Each moment is NULL if there was none. */
typedef struct {
    const LbMoment
        *proved; /* its last execution or failure; a hollow pass does not end a failure */
    const LbMoment *executed;
    const LbMoment *good;      /* its last execution that was no failure */
    const LbMoment *first_bad; /* the start of the failure at `proved` */
    const LbMoment *lost;      /* the first sound run after `proved` that did not execute it */
    const LbMoment *hollowed;  /* since when a test that passed whole prints a skip */
    LbCell cell;               /* at `proved` */
    uint8_t flips, retries;    /* in the recent runs */
} LbTrail;

struct LbTrack {
    LbTrail *trails; /* by test id */
    LbMoment *moments;
    GArray *moves; /* LbMove, oldest first */
};

/* Made on first use, and kept by the lane. */
const LbTrack *lb_lane_track(const LbHistory *history, LbLane *lane);
void lb_track_free(LbTrack *track);

/* A retry that passed, or three flips. One break and one fix are two. */
static inline bool lb_trail_is_flaky(const LbTrail *trail)
{
    return trail->retries || trail->flips >= 3;
}

static inline bool lb_trail_is_silenced(const LbTrail *trail)
{
    return trail->lost && lb_status_failed(lb_cell_status(trail->cell));
}

/* Whether `cell` shows that the run did not execute the test, rather than leaving it unknown. */
bool lb_run_shows_skip(const LbRun *run, LbCell cell);

/* {"build", "date"}, or null. */
json_t *lb_moment_json(const LbMoment *moment);
/* The test's earlier names on any lane, the latest first. */
json_t *lb_former_names(const LbHistory *history, uint32_t test);
