/* Who has a feature, who needs it, and where it was last exercised. */
#pragma once

#include "audit/answers/dated_build.h"
#include "audit/features/survey.h"

typedef struct {
    char *lane;
    LbDatedBuild build;
} LbLastExercised;

typedef struct {
    char *test;
    LbNeedKind through;
    bool executed; /* on any lane */
} LbNeeder;

typedef struct {
    GPtrArray *all_features; /* keeps `feature` alive */
    const LbFeature *feature;
    LbStrings *lanes;          /* the feature's columns */
    GPtrArray *last_exercised; /* LbLastExercised, for the lanes that ever did */
    GPtrArray *needed_by;      /* LbNeeder */
} LbWhyFeature;

/* `feature` is one of the survey's. */
LbWhyFeature *lb_why_feature(LbSurvey *survey, const LbFeature *feature);
void lb_why_feature_free(LbWhyFeature *answer);
