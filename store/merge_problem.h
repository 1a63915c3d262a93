/* Private to store/: whether a run's files, taken together, show all of it. */
#pragma once

#include "store/read.h"

/* Why the files do not show a whole run, or NULL. */
char *lb_merge_problem(LbStore *store, const GPtrArray *sources, const int64_t *counts);
