/* The trees of an earlier build, whose git history may reach further back than today's. */
#pragma once

#include "audit/fleet/history.h"

/* The first trees stored for `build` or after it; with none, the latest. Unref the array. */
GPtrArray *lb_history_trees_after(const LbHistory *history, const LbBuild *build);
/* From those trees. */
const LbRenames *lb_history_renames(const LbHistory *history, const LbBuild *build);
