/* What changed between each lane's baseline and its run. */
#pragma once

#include "audit/answers/causes.h"
#include "audit/answers/slower.h"
#include "audit/answers/uplift.h"

typedef struct {
    const char *test, *lane;
    int retries, flips;
    int failures, runs, lanes; /* of a failure that comes and goes across lanes; else 0 */
} LbFlakyTest;

typedef struct {
    const char *build, *against; /* the second is NULL for each lane's previous sound run */
    GPtrArray *lanes, *causes, *flaky, *issues;
    LbSlower *slower;
    LbUplifts *uplifts;
    size_t lanes_compared, changes;
    GStringChunk *strings;
} LbDiff;

LbDiff *lb_diff(LbWindow *window, LbLedgers *ledgers, const LbEvents *events);
/* Only the lanes that can be compared, and their changes. Ask for the oldest build first. */
LbDiff *lb_past_changes(const LbHistory *history, LbLedgers *ledgers, const LbBuild *build);
void lb_diff_free(LbDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbDiff, lb_diff_free)

/* NULL if the lane has no part in it. */
static inline const LbLaneDiff *lb_diff_lane(const LbDiff *diff, const char *name)
{
    LB_EACH (const LbLaneDiff, lane, diff->lanes)
        if (lb_same(lane->name, name))
            return lane;
    return NULL;
}

/* One change, with the lanes that show it. */
typedef struct {
    const LbChange *change;
    LbStrings *lanes;
} LbSharedChange;

/* Those of one fate, by name, but for the set `except`, which may be NULL. */
GPtrArray *lb_diff_shared_changes(const LbDiff *diff, LbFate fate, GHashTable *except);
