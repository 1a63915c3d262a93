/* What a failed test's output says broke, by the [cause] rules. Output must be valid UTF-8. */
#pragma once

#include "core/config/config.h"

typedef struct {
    char *line; /* never NULL, though it may have no words: see core/model/signature.h */
    /* Where the output says it, and where the failing RUN line begins. Either may be NULL. */
    const char *at, *step;
} LbCauseFound;

/* `message` is the runner's own, on one line, or NULL. */
LbCauseFound lb_cause_find(const char *output, const char *message, const LbConfig *config);

/* The line alone. To compare failures that other rules or an earlier release read, give it the
 * stored log of each, or its reason where it has no log. */
char *lb_cause_line(const char *output, const LbConfig *config);

/* The device that the failing command selected, such as "cuda:gpu", or NULL. */
char *lb_cause_device(const char *output, const LbConfig *config);

/* At how many places of its source a GoogleTest or Catch2 case failed, as it goes on after one.
 * `output` may be NULL. */
int64_t lb_cause_count_checks(const char *output);
