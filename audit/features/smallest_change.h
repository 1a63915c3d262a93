/* What it would take for a skipped test to run. */
#pragma once

#include "audit/fleet/window.h"

/* The least that would let it run on that lane, in words, or NULL. */
char *lb_smallest_change(LbWindow *window, const LbColumn *column, uint32_t test);
