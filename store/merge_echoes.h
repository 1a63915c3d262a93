/* Private to store/: a log beside its run's report echoes the same tests, in its own spelling. */
#pragma once

#include "store/read.h"

/* Takes from such logs the claims that only repeat another file's, so that none counts twice.
 * `sources` are in order of attempt. */
void lb_drop_echoes(LbStore *store, const GPtrArray *sources);
