/* Reading branches, their builds and their runs. */
#pragma once

#include "core/base/strings.h"
#include "core/model/run.h"
#include "store/handle.h"

/* All of them, or else `only`. */
LbStrings *lb_store_branches(LbStore *store, const char *only);
/* The date of each other branch's first build, as int64_t. */
GArray *lb_store_branch_starts(LbStore *store, const char *except);
/* The date of the latest build of any branch that is no later than `limit`; 0 if there is none. */
int64_t lb_store_latest_date(LbStore *store, int64_t limit);
/* A branch's builds with their runs, oldest first, the pruned ones among them. */
GPtrArray *lb_store_builds(LbStore *store, const char *branch);
/* One run, without its build. */
LbRun *lb_store_run(LbStore *store, int64_t id);
bool lb_store_has_lane(LbStore *store, const char *branch, const char *lane);
