/* Which build is a branch's latest, and why it may not be the one that the user means. Each
 * function takes the branch's builds, oldest first, and gives NULL if no build fits. */
#pragma once

#include "core/base/strings.h"
#include "core/model/run.h"

/* The one that a command reads unless it is told another. */
const LbBuild *lb_latest_build(const GPtrArray *builds);
/* The latest that is not dated in the future, even a pruned one. */
const LbBuild *lb_latest_so_far(const GPtrArray *builds, int64_t now);
/* The latest that is no later than `date`, even a pruned one. */
const LbBuild *lb_build_at_date(const GPtrArray *builds, int64_t date);
/* The latest of those that the last command stored. */
const LbBuild *lb_last_stored(const GPtrArray *builds);

/* Warnings about judging `judged`, when `stored`, which may be NULL, has just been stored. */
LbStrings *lb_build_warnings(const GPtrArray *builds, const LbBuild *judged, const LbBuild *stored,
                             int64_t now);
