/* Working out, once, where each test of a run executes its program. */
#pragma once

#include "core/config/config.h"
#include "store/read.h"

/* Judges each run that has new results or a new tree, by its own build's tree: an older one may be
 * out of date. It writes, so it comes last in the transaction that stored them. */
void lb_judge_reach(LbStore *store, const LbConfig *config);
