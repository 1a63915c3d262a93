/* A lane and its runs, oldest first. */
#pragma once

#include "core/config/config.h"
#include "store/read.h"

/* How far a run can be believed. Its failures always are, and its executions unless it is dry. */
typedef struct {
    char *fault;    /* why it is broken, or NULL */
    bool sound;     /* complete and not broken, so it can be a baseline */
    bool dry;       /* its passes are those of lit --no-execute */
    bool dead;      /* its device is gone, or everything failed on a lane that has had passes */
    bool executes;  /* it did more than compile */
    bool skips;     /* what it skipped is not just a sign of its fault */
    bool lists_all; /* what it does not name was not there */
} LbTrust;

/* A run in its lane's history. */
typedef struct {
    const LbRun *run;
    size_t position;
    LbTrust trust;
} LbEntry;

typedef struct {
    char *name;
    const LbSection *section; /* of the config, or NULL */
    GPtrArray *entries;       /* those of pruned runs too */
    bool retired;
    bool gave_way;  /* it counts as retired, since its devices have become lanes */
    bool forgotten; /* it ran once or twice, long ago */
    bool rests;     /* on some days of the week */
    bool due;       /* a release of this build needs a run of it */
    bool overdue;   /* it should have run by now, and any grace has passed */
    int64_t period; /* between runs, if it does not run in every build; else 0 */
    char *rhythm;   /* in words */
    /* Most passes of its last run had lit's "Exit Code: 0". */
    bool expects_exit_codes;
} LbLane;

LbLane *lb_lane_new(const char *name, const LbConfig *config, int64_t date);
void lb_lane_free(LbLane *lane);
void lb_lane_configure(LbLane *lane, const LbSection *section, int64_t date);
/* The LANE of LANE@TARGET, or NULL. */
char *lb_lane_without_target(const char *name);
/* A glob for LANE matches LANE@TARGET too. */
bool lb_lane_matches(const char *name, char *const *globs);
/* Runs come oldest first. */
void lb_lane_add_run(LbLane *lane, const LbRun *run);

static inline bool lb_lane_has_ended(const LbLane *lane)
{
    return lane->retired || lane->forgotten;
}

static inline const LbEntry *lb_lane_entry(const LbLane *lane, size_t position)
{
    return lane->entries->pdata[position];
}

/* These give NULL when there is none. The latest is never a trace. */
const LbEntry *lb_lane_latest(const LbLane *lane);
const LbEntry *lb_lane_sound_before(const LbLane *lane, size_t position);
const LbEntry *lb_lane_last_sound(const LbLane *lane);
const LbEntry *lb_lane_in_build(const LbLane *lane, const LbBuild *build);

/* The build's whole run on a lane, under today's name or an old one; or NULL. */
const LbRun *lb_build_run(const LbBuild *build, const LbConfig *config, const char *lane);

/* Whether the run tested something of the test. */
static inline bool lb_trust_shows_execution(const LbTrust *trust, LbCell cell)
{
    return trust->executes && lb_cell_ran(cell) && !lb_cell_idle(cell);
}

/* Whether the run shows that it tested nothing of the test, rather than leaving that unknown. */
bool lb_trust_shows_skip(const LbTrust *trust, LbCell cell);
