/* Choosing the one line that says why a test was skipped. */
#pragma once

#include "core/config/config.h"

/* From the runner's message, else from the test's output; either may be NULL. NULL if they hold
 * nothing but stock phrases. */
char *lb_skip_line(const char *message, const char *output, const LbConfig *config);

/* The line in which a passing test says that it skipped, or NULL. A whole skip beats a partial. */
char *lb_skip_line_of_pass(const char *output, const LbConfig *config);
