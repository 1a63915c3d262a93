/* The conditions inside RUN lines, and when a test's program is executed at all. */
#pragma once

#include "core/config/config.h"
#include "core/model/tree.h"

/* A RUN line, joined with those that continue it. */
typedef struct {
    int line;
    GString *text;
} LbRunCommand;

/* Adds the test's run conditions, and sets `runs_if` and `program`. `parked` has its RUNx lines. */
void lb_read_run_lines(LbTreeTest *test, const GPtrArray *commands, const GPtrArray *parked,
                       const LbConfig *config);
/* The first of a file's lines on which %if nests past the limit, or 0. */
int lb_line_of_too_deep_if(char *const *lines);
