/* Which runs and logs a prune removes. */
#pragma once

#include "core/config/config.h"
#include "store/read.h"

typedef struct {
    /* Ages count back from each branch's latest build. Negative means not given. */
    int64_t older_than, logs_older_than, keep;
    /* Or else one wrong build, lane or run. */
    const char *build, *lane;
} LbRetention;

/* Fills `runs` and `logs` with runs of `builds`, oldest first, and `kept` with the names of builds
 * that the config spares. */
void lb_choose_for_pruning(const LbRetention *retention, const LbConfig *config,
                           const GPtrArray *builds, GPtrArray *runs, GPtrArray *logs, json_t *kept);
