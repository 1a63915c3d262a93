/* What terminals and CI systems add to the lines of a log. */
#pragma once

#include "core/base/base.h"

/* What lit itself wrote on a log's line: without colour, or a CI system's prefix. Points into
 * `line`, which it edits. */
char *lb_log_line_clean(char *line);
