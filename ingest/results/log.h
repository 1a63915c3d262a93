/* Any text as a job's log, anywhere in which lit, other runners and listings of devices may start.
 */
#pragma once

#include "ingest/results/reading.h"

/* Leaves the format unknown if the text has none of them. */
void lb_read_log(LbReading *reading, LbStream *text);
