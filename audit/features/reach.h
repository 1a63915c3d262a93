/* Working out, once, where each test of a run executes its program. */
#pragma once

#include "audit/fleet/history.h"
#include "core/model/reach.h"

/* Judges each run that has new results or a new tree, by its own build's tree: an older one may be
 * out of date. It writes, so it comes last in the transaction that stored them. */
void lb_judge_reach(LbStore *store, const LbConfig *config);
/* That of one test, given that lit runs it on the lane. 0 for NULL. */
LbReach lb_predict_reach(const LbHistory *history, const LbTreeTest *test,
                         const GPtrArray *devices);
