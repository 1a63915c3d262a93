/* What changed since a baseline, as the overview, the changes and a build show it. */
#pragma once

#include "report/site/lists.h"

/* Of LbSharedChange. */
extern const LbListForm lb_change_list;

/* For change-group.html. NULL if no change has that fate. */
json_t *lb_change_group_view(const LbSite *site, const LbDiff *diff, LbFate fate, size_t most);
/* What the lane's run was compared with, and how its machine and revisions differ. */
json_t *lb_comparison_view(const LbSite *site, const LbLaneDiff *lane);
