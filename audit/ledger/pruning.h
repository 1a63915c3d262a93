/* Pruning old builds so that no answer about a later one changes. */
#pragma once

#include "audit/fleet/history.h"

/* `expired` holds builds of the history, which must be read at its latest. Each stretch of pruned
 * builds leaves a checkpoint for every lane that ran in it, the statuses of the runs that a later
 * one may be compared with, and the tree that was in force at its end. */
void lb_prune_builds(const LbHistory *history, const GPtrArray *expired);
