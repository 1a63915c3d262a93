/* Deciding how far each run can be believed. Nothing else decides it. */
#pragma once

#include "audit/fleet/lane.h"

/* Sets the trust of each entry. */
void lb_lane_judge_runs(LbLane *lane, LbStore *store);
