/* What a runner's console output gives to the table in consoles.c, and what such readers share. */
#pragma once

#include "ingest/results/reading.h"

typedef enum {
    LB_LINE_NOT_MINE,
    LB_LINE_MINE,  /* the runner's own, or a test's output */
    LB_LINE_FAILS, /* its report of a failing test */
    LB_LINE_WRAPS, /* a test's output, which may be even lit's log */
} LbLineOwner;

/* The reading is the runner's own, and counts only if it gains results, counts or a problem. */
typedef struct {
    LbFormat format;
    size_t state_size; /* zero-filled, and passed to each function */
    /* A line that is not `terminated` ends the file, and may have lost the end of a name. */
    LbLineOwner (*read)(LbReading *reading, void *state, const char *line, bool terminated);
    /* Always called, to free the state's parts. */
    void (*finish)(LbReading *reading, void *state);
} LbConsoleFormat;

/* Keeps the tests that summaries count, by status, beyond those that the source names. */
void lb_console_keep_counts(LbSource *source, const int64_t *counts);
/* A doubt that a whole file with as many tests settles, unless something else is wrong too. */
void lb_console_doubt_names(LbSource *source, int64_t tests, const char *problem);
