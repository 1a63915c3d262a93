/* One test, feature or tracker, lane by lane. */
#pragma once

#include "audit/answers/disables.h"
#include "audit/answers/why_feature.h"
#include "audit/answers/why_test.h"

/* All but one are NULL. */
typedef struct {
    LbWhyTest *test;
    LbWhyFeature *feature;
    LbDisables *tracker;
} LbWhyAnswer;

/* For a whole or partial name. The error lists candidates or near misses. */
LbWhyAnswer *lb_why(LbSurvey *survey, const char *name, GError **error);
void lb_why_answer_free(LbWhyAnswer *answer);
