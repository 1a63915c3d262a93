/* Deciding how far each run can be believed. Nothing else decides it. */
#pragma once

#include "audit/fleet/lane.h"

/* Sets the trust of each entry. */
void lb_lane_judge_runs(LbLane *lane, LbStore *store);
/* Why a run that follows those of `past`, which may be on another branch, is dry; or NULL. */
const char *lb_lane_dry_fault(const LbLane *past, const LbRun *run);
