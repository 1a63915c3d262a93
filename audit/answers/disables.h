/* The inventory of disables, and the reasons to try each again. */
#pragma once

#include "audit/answers/dated_build.h"
#include "audit/features/citation.h"
#include "audit/features/survey.h"
#include "core/model/tracker.h"

typedef enum {
    LB_RETRY_TRACKER_CLOSED,
    LB_RETRY_DRIVER_CHANGED,
    LB_RETRY_PASSES_NOW,
    LB_RETRY_OLD,
    LB_RETRY_END,
} LbRetry;

const char *lb_retry_name(LbRetry retry);

/* One item of a directive's list. */
typedef struct {
    char *test;
    LbCitation *citation;
    LbTracker *tracker; /* or NULL */
    bool intended;
    LbStrings *lanes, *unknown_lanes; /* where it is in force, and where it may be */
    LbStrings *failing_on, *owners;
    LbDatedBuild last_executed; /* on those lanes */
    LbStatus last_status;
    char *retry[LB_RETRY_END]; /* the evidence for each reason, or NULL */
    /* Set by lift.h. */
    bool lifted;
    char *becomes; /* if it is lifted; NULL if nothing remains of it */
    char *left;    /* why it stays, in whole or in part, where one would expect it to go */
    /* These last only as long as the survey. */
    uint32_t id;
    const LbClause *clause;
    const GPtrArray *clauses;
} LbDisable;

typedef enum { LB_BY_TRACKER, LB_BY_TEST, LB_BY_LANE } LbDisableGrouping;

typedef struct {
    char *build;
    GPtrArray *rows; /* by test, then line */
    LbDisableGrouping grouping;
    bool retry_only, tried;
    size_t total;         /* with `retry_only`: how many rows there were */
    LbStrings *unchecked; /* the reasons to retry that lacked their input */
} LbDisables;

/* `closed` holds LbTracker, and is NULL if it is not known which are closed. */
LbDisables *lb_disables(LbSurvey *survey, const GPtrArray *closed);
void lb_disables_free(LbDisables *disables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbDisables, lb_disables_free)

bool lb_disable_is_worth_retrying(const LbDisable *disable);
void lb_disables_keep_retries(LbDisables *disables);
/* Those that cite the tracker; NULL if none does, or if `name` is no tracker. */
LbDisables *lb_disables_of_tracker(LbSurvey *survey, const char *name);
