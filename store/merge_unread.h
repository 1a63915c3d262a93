/* Private to store/: whether a run has results that litboard could not read. */
#pragma once

#include "store/read.h"

/* `rows` are the run's merged results. NULL if they account for every unread file. */
char *lb_merge_unread(LbStore *store, const GPtrArray *sources, const GArray *rows);
