/* Reading what a test's program printed, apart from lit's echo of its commands. */
#pragma once

#include "core/config/config.h"

/* The line in which a passing test says that it skipped, or NULL. A whole skip beats a partial. */
char *lb_output_skip_line(const char *output, const LbConfig *config);

/* The line that best says why a test failed. */
char *lb_output_error_line(const char *output);
