/* Which lanes a branch has, and how each stands. */
#pragma once

#include "audit/fleet/lane.h"

/* LbLane, by name, with their runs and rhythms judged as of `build`, which is one of `builds`. */
GPtrArray *lb_arrange_lanes(LbStore *store, const LbConfig *config, const GPtrArray *builds,
                            const LbBuild *build);
