/* Tests that took longer than their own recent times explain, and lanes that did as a whole. */
#pragma once

#include "audit/ledger/events.h"

typedef struct {
    char *test, *lane;
    double from, to; /* in seconds: its usual time, and this run's */
} LbSlowerTest;

typedef struct {
    char *lane;
    int64_t tests;   /* that were compared */
    double factor;   /* by which the typical one is slower */
    double from, to; /* their sums, in seconds */
} LbSlowerLane;

typedef struct {
    GPtrArray *tests; /* the most time lost first */
    GPtrArray *lanes;
    LbStrings *untimed; /* lanes on which no test has enough times to compare */
} LbSlower;

enum { LB_FEWEST_TIMES = 3 };

/* Lists only the window's tests, but judges each lane by all of its own. */
LbSlower *lb_slower(const LbWindow *window, const LbEvents *events);
void lb_slower_free(LbSlower *slower);
