/* What the fleet would cover with other lanes or an edited tree. */
#pragma once

#include "audit/features/features.h"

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

/* The whatif answer. */
json_t *lb_whatif(LbWindow *window, const LbScenario *scenario, GError **error);

/* One lane of the imagined fleet. */
typedef struct {
    const char *name;
    const LbColumn *column; /* NULL for an added lane */
    const GPtrArray *devices;
    LbTruth *runs; /* by test id */
} LbFutureLane;

typedef struct {
    LbWindow *window;
    GPtrArray *lanes;
    const LbFacts *facts;
    const GPtrArray **clauses; /* by test id */
    GArray *tests;
    GPtrArray *features; /* as they are today */
} LbFuture;

/* Whether the lane would execute a test that needs the feature, and so could exercise it. */
bool lb_future_lane_covers(const LbFuture *future, const LbFutureLane *lane, const char *feature,
                           const GArray *needs);
/* {feature: GArray of LbNeed} */
GHashTable *lb_future_needs(const LbFuture *future);

/* Adds "minimal", "minimal_is_exact" and "unlock". */
void lb_add_minimal(json_t *answer, const LbFuture *future);
