/* Several lit runs in one log: echoes, other suites, a build before its run, other devices. */
#pragma once

#include "ingest/results/reading.h"

/* Folds the runs of one log, each an LbSource, into the reading. */
void lb_combine_lit_runs(LbReading *reading, GPtrArray *runs);
