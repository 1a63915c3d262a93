/* What a trend can measure, and its value in one build. */
#pragma once

#include "audit/features/survey.h"

typedef enum {
    LB_METRIC_EXECUTED,
    LB_METRIC_FAILED,
    LB_METRIC_UNSUPPORTED,
    LB_METRIC_HOLLOW,
    LB_METRIC_PASS_RATE,
    LB_METRIC_DURATION,
    LB_METRIC_FEATURE,
} LbMetricKind;

#define LB_MINUTES " min" /* the unit of a duration */

typedef struct {
    LbSurvey *survey;
    LbMetricKind kind;
    const char *label, *unit; /* literals */
    const LbFeature *feature; /* or NULL */
} LbMetric;

bool lb_metric_parse(LbSurvey *survey, const char *text, LbMetric *metric, GError **error);

typedef struct {
    const LbBuild *build;
    double value;
    bool doubtful;       /* a run was broken or partial */
    bool short_of_lanes; /* the total lacks a lane that runs in every build */
} LbPoint;

/* Fills in the point for its build: on one lane, or with NULL on all. False if it has no value. */
bool lb_metric_measure(const LbMetric *metric, const LbLane *only, LbPoint *point);
