/* A listing or a log as a feature file: its devices count, and no result does. */
#pragma once

#include "ingest/results/reading.h"

/* Returns false, and leaves the reading alone, if the text is neither. */
bool lb_read_console_devices(LbReading *reading, const char *text);
