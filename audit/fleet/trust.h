/* Deciding how far each run can be believed. Nothing else decides it. */
#pragma once

#include "audit/fleet/lane.h"

/* Sets the trust of each entry. */
void lb_lane_judge_runs(LbLane *lane, LbStore *store);
/* Why a run on another branch proves nothing, where only the lane's `past` can tell; or NULL. */
const char *lb_fault_after(const LbLane *past, LbStore *past_store, const LbRun *run,
                           LbStore *store);
/* Whether so few tests look more like a filter or a fault than like a deletion. */
bool lb_count_shrank(int64_t executed, int64_t usual);
