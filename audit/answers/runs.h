/* The list of stored runs. */
#pragma once

#include "audit/answers/run_summary.h"
#include "core/config/config.h"

/* An LbRunSummary for each, with its files. `branch`, `build` and `lane` may be NULL. */
GPtrArray *lb_runs(LbStore *store, const LbConfig *config, const char *branch, const char *build,
                   const char *lane, GError **error);
