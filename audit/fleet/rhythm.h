/* Whether a lane is due or overdue: by later builds, never by the clock. */
#pragma once

#include "audit/fleet/lane.h"

/* As of `build`, which is one of `builds`. */
void lb_lane_judge_rhythm(LbLane *lane, const GPtrArray *builds, const LbBuild *build);
