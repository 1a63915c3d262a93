/* Every test's result on every lane. */
#pragma once

#include "audit/answers/run_summary.h"
#include "audit/answers/slowest.h"
#include "audit/fleet/window.h"

typedef struct {
    char *name;
    LbRunSummary *run;  /* NULL for a lane that is missing */
    LbCell *cells;      /* by row */
    GPtrArray *slowest; /* LbTimedTest */
    char *last_build;   /* of a missing lane, or NULL if it has never run */
} LbMatrixLane;

typedef struct {
    char *branch, *build;
    GPtrArray *lanes, *missing; /* LbMatrixLane */
    LbStrings *tests;           /* by row */
    bool of_slowest;            /* the slowest tests are what was asked for */
} LbMatrix;

/* `slowest` is how many of each lane's were asked for, or 0. The window is one of cells: each
 * column's details are loaded in turn. */
LbMatrix *lb_matrix(const LbWindow *window, size_t slowest);
void lb_matrix_free(LbMatrix *matrix);
