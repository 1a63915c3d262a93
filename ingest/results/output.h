/* Reading what a test's program printed, apart from lit's echo of its commands. */
#pragma once

#include "core/config/config.h"

/* The line in which a passing test says that it skipped, or NULL. A whole skip beats a partial. */
char *lb_output_skip_line(const char *output, const LbConfig *config);

/* Whether the output is one line, which could be a reason as it stands. */
bool lb_output_is_short_line(const char *output);
