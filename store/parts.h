/* A stored run that holds several targets of one suite is read as a run for each, in the lane
 * LANE@TARGET. Its other suites stay in LANE. These parts share the run's id, files and devices. */
#pragma once

#include "core/config/config.h"
#include "store/read.h"

/* lb_store_builds, with joined suites, and parts in place of such runs. A lane that has once held
 * several targets is split in all its runs, so that a night with only one keeps its lane. */
GPtrArray *lb_store_builds_by_target(LbStore *store, const LbConfig *config, const char *branch);
/* For the rest of their transactions, a lane that has been read as split, on any branch of either
 * store, is split whenever it is read again. The two may be one store. */
void lb_store_split_alike(LbStore *one, LbStore *other, const LbConfig *config);
