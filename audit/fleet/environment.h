/* What differs between two runs besides their results. */
#pragma once

#include "audit/fleet/history.h"

/* {"revisions": [{"repository", "from", "to"}], "driver": {"from", "to"} or null,
 *  "features_gained": [], "features_lost": []} */
json_t *lb_environment_change(LbStore *store, const LbRun *from, const LbRun *to);

/* "abc1234..def5678" for each repository, then any change of driver and features. Empty if none. */
char *lb_environment_text(const json_t *change);
/* "llvm abc1234, tests def5678" from [[repository, commit]]. */
char *lb_revisions_text(const json_t *revisions);
/* Ten digits of a commit's hash; any other revision whole. */
char *lb_revision_short(const char *revision);
/* Equal, or one an abbreviation of the other. */
bool lb_revisions_agree(const char *a, const char *b);
