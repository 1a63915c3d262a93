/* One test or one feature, lane by lane. */
#pragma once

#include "audit/answers/why_feature.h"
#include "audit/answers/why_test.h"

/* One of the two is NULL. */
typedef struct {
    LbWhyTest *test;
    LbWhyFeature *feature;
} LbWhyAnswer;

/* For a whole or partial name. The error lists candidates or near misses. */
LbWhyAnswer *lb_why(LbSurvey *survey, const char *name, GError **error);
void lb_why_answer_free(LbWhyAnswer *answer);
