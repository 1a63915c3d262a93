/* lit's xunit. Other runners' classes can look like lit's, so a whole suite decides. */
#pragma once

#include "ingest/results/junit_case.h"

/* Starts zero-filled. */
typedef struct {
    bool has_attributes; /* a host or a time, which lit does not write and a merging tool may add */
    bool is_other;       /* something in it is never lit's */
    size_t cases;
    size_t files;   /* cases that are named like a file */
    GArray *as_lit; /* how the cases that could be lit's would then read */
} LbLitSuite;

/* The source's last claim is the case's, as it reads in no particular dialect. */
void lb_lit_suite_add(LbLitSuite *suite, const char *name, const LbJunitCase *test,
                      LbSource *source);
/* If the suite is lit's, corrects its claims and returns how many. Clears the suite. */
size_t lb_lit_suite_end(LbLitSuite *suite, LbSource *source);
