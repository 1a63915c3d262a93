/* The tests that took longest in a run, whatever their results. */
#pragma once

#include "audit/fleet/window.h"

typedef struct {
    char *test;
    LbStatus status;
    double seconds;
} LbTimedTest;

enum { LB_SLOWEST_SHOWN = 10 };

/* LbTimedTest: at most `most` of the window's tests, the slowest first. */
GPtrArray *lb_slowest(const LbWindow *window, const LbColumn *column, size_t most);
