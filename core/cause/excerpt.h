/* Shortening a failure's output without losing what broke. */
#pragma once

#include "core/cause/cause.h"

/* About `bytes` of the output: its start and end, the failing command and the lines around the
 * cause, with a mark at each gap. `dropped` bytes have gone from its middle already. */
char *lb_cause_excerpt(const char *output, const LbCauseFound *cause, size_t bytes, size_t dropped);

/* The same for a stored log, whose cause is looked for if it is too long. */
char *lb_cause_shorten(const char *output, size_t bytes, const LbConfig *config);

/* How many lines of a stored log come before its cause: all of them, if it is on none. */
size_t lb_cause_line_number(const char *output, const LbConfig *config);
