/* Private to store/: a run's results, counts and devices, worked out from its files. */
#pragma once

#include "store/read.h"

/* Rewrites everything that is derived from a run's files. */
void lb_derive_run(LbStore *store, int64_t run, const json_t *aliases);
