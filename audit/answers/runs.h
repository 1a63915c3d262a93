#pragma once

#include "audit/answers/run_summary.h"
#include "core/config/config.h"

/* An LbRunSummary, with its files, for every stored run. `branch`, `build` and `lane` may be NULL.
 */
GPtrArray *lb_runs(LbStore *store, const LbConfig *config, const char *branch, const char *build,
                   const char *lane, GError **error);
