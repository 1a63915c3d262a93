/* The two parts of a name such as AddressSanitizer-x86_64-linux: a stem, and a target. */
#pragma once

#include "core/config/config.h"

/* The first word of the stem, which all targets of one suite share. NULL if the conventions say
 * that it is not named after a target. */
char *lb_suite_family(const char *name, const LbConfig *config);
/* The whole words that the names of one family share, up to the first that names a target. */
char *lb_suite_stem(const GPtrArray *names, const LbConfig *config);
/* What is left of the name without the stem, or "default". */
char *lb_suite_target(const char *name, const char *stem, const LbConfig *config);
