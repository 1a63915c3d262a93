/* Every test's result on every lane. */
#pragma once

#include "audit/answers/run_summary.h"
#include "audit/fleet/window.h"

typedef struct {
    char *name;
    LbRunSummary *run; /* NULL for a lane that is missing */
    LbCell *cells;     /* by row */
    char *last_build;  /* of a missing lane, or NULL if it has never run */
} LbMatrixLane;

typedef struct {
    char *branch, *build;
    GPtrArray *lanes, *missing; /* LbMatrixLane */
    LbStrings *tests;           /* by row */
} LbMatrix;

LbMatrix *lb_matrix(const LbWindow *window);
void lb_matrix_free(LbMatrix *matrix);
