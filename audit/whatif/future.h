/* The fleet as it would be with other lanes or an edited tree. */
#pragma once

#include "audit/features/exercise.h"

typedef struct {
    char *name;
    GPtrArray *devices;
} LbNewLane;

typedef struct {
    const GPtrArray *dropped;      /* lanes' names */
    const GPtrArray *added;        /* LbNewLane */
    const GPtrArray *edited_trees; /* already given to lb_history_load */
    bool minimal;
} LbScenario;

/* One lane of the imagined fleet. */
typedef struct {
    const char *name;
    const LbColumn *column; /* NULL for an added lane */
    const GPtrArray *devices;
    LbTruth *runs;  /* by test id */
    LbReach *drops; /* likewise: the devices that one which still runs would stop running on */
} LbFutureLane;

typedef struct {
    LbWindow *window;
    GPtrArray *lanes;
    LbFacts *facts;
    const GPtrArray **clauses; /* by test id */
    GArray *tests;
    GHashTable *needs; /* as from lb_needs */
} LbFuture;

LbFuture *lb_future_new(LbWindow *window, const LbScenario *scenario);
void lb_future_free(LbFuture *future);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbFuture, lb_future_free)

/* Whether the lane would, if the tests that it newly runs were to pass. */
bool lb_future_lane_exercises(const LbFuture *future, const LbFutureLane *lane,
                              const char *feature);
