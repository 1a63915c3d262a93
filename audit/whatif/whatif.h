/* What the fleet would gain and lose with other lanes or an edited tree. */
#pragma once

#include "audit/features/survey.h"
#include "audit/whatif/minimal.h"

/* A test that would still run on a lane, but not on some of its devices. */
typedef struct {
    char *test, *devices;
} LbNarrowing;

/* The tests whose fate on one lane would not be today's. Nothing runs on an added lane today. */
typedef struct {
    char *lane;
    LbStrings *tests[LB_TRUE + 1]; /* by whether they would run */
    GPtrArray *narrowed;           /* LbNarrowing */
} LbLaneChange;

typedef struct {
    char *build;
    bool prediction; /* it rests on directives and features, not only on results */
    bool needs_tree;
    LbStrings *tests[LB_TRUE + 1]; /* as for a lane, by whether they would run anywhere */
    LbStrings *features_gained, *features_lost, *caveats;
    GPtrArray *added, *changed; /* LbLaneChange; the second has only lanes with a change */
    LbMinimal *minimal;         /* NULL unless it was asked for */
} LbWhatifAnswer;

LbWhatifAnswer *lb_whatif(LbSurvey *survey, const LbScenario *scenario, GError **error);
void lb_whatif_answer_free(LbWhatifAnswer *answer);
