/* What changed between a test's last pass on a lane and its first failure. */
#pragma once

#include "audit/fleet/environment.h"
#include "audit/fleet/history.h"

/* The closest first. */
typedef enum {
    LB_TOUCHES_TEST,
    LB_TOUCHES_SUPPORT, /* a file beside it that is no test, or a lit config above it */
    LB_TOUCHES_OTHER,
} LbTouch;

typedef struct {
    char *hash, *author, *subject;
    char *url; /* or NULL */
    LbTouch touch;
} LbSuspectCommit;

typedef struct {
    const LbRange *range;
    char *url;          /* of the range, or of its end if it has no start; or NULL */
    GPtrArray *commits; /* by touch, then newest first; NULL if no stored history has both ends */
} LbCommitRange;

typedef struct {
    LbEnvironmentChange *change;
    GPtrArray *ranges; /* LbCommitRange, for each of the change's */
    char *job;         /* of the first failure, or NULL */
} LbOnset;

/* `good` may be NULL. `names` are the test's, the former ones too. */
LbOnset *lb_onset_new(const LbHistory *history, const LbRun *good, const LbRun *bad,
                      const LbStrings *names);
void lb_onset_free(LbOnset *onset);
