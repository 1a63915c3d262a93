/* The runners other than lit whose output may be anywhere in a log. Where one runs another, the
 * outermost is read, and the rest is its tests' output. */
#pragma once

#include "ingest/results/reading.h"

typedef struct LbConsoles LbConsoles;

LbConsoles *lb_consoles_new(LbReading *reading);
/* Takes a line from outside the output of lit's tests, and shows the watch what no runner owns.
 * Returns whether lit's reader must leave it alone. */
bool lb_consoles_read(LbConsoles *consoles, const char *line, bool terminated);
/* Gives each runner's results a source: the reading's own if lit left it free. Frees `consoles`. */
void lb_consoles_finish(LbConsoles *consoles);
