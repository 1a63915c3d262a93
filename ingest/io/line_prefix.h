/* What CI systems and build tools put before each line of a log. */
#pragma once

#include "core/base/base.h"

/* The length of a byte order mark and a well-known timestamp at the start of `line`. */
size_t lb_timestamp_length(const char *line);

/* The length of the start of `line` that is `prefix`, whatever its numbers are; else -1. A blank
 * line may have lost the prefix's last spaces. */
gssize lb_prefix_length(const char *line, const char *prefix);
