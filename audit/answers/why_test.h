/* What became of one test on each lane, and why. */
#pragma once

#include "audit/answers/dated_build.h"
#include "audit/answers/why_onset.h"
#include "audit/answers/why_rerun.h"
#include "audit/features/citation.h"
#include "audit/features/survey.h"
#include "core/model/tree.h"

/* Any text but the lane's name may be NULL. */
typedef struct {
    char *name;
    char *build;   /* of its run; NULL if the lane is missing */
    uint32_t test; /* as this lane knows it */
    char *named;   /* the test's name on this lane, if that is another */
    LbStatus status;
    bool executed, hollow, without_program, failing, flaky;
    int64_t ms;  /* negative if it is not known */
    char *issue; /* the label of the known one that its failure matches, or NULL */
    char *reason, *output;
    char *device;    /* which of the lane's failed */
    json_t *metrics; /* as the runner wrote them, or NULL */
    const char *disagreement;
    GPtrArray *blocked_by; /* LbCitation */
    bool certain;          /* those do block it, rather than may */
    char *smallest_change;
    LbDatedBuild last_executed;
    LbDatedBuild last_good, first_bad; /* if it is failing */
    LbOnset *onset;                    /* likewise; else NULL */
    LbWhyFailure *failure;             /* or NULL */
} LbWhyLane;

/* Whether a bug report is about this lane: the test is failing there, or flaky. */
static inline bool lb_lane_has_bug(const LbWhyLane *lane)
{
    return lane->failure && (lane->failing || lane->flaky);
}

typedef struct {
    char *name;
    GPtrArray *lanes;      /* LbWhyLane */
    GPtrArray *directives; /* LbCitation */
    GPtrArray *guards;     /* LbGuard, each file as the user would write it */
    LbStrings *former_names, *owners;
    LbRerun rerun; /* if it has a failure */
} LbWhyTest;

LbWhyTest *lb_why_test(LbSurvey *survey, uint32_t test);
void lb_why_test_free(LbWhyTest *answer);
