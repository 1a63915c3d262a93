/* What a lane's new driver leaves to do. */
#pragma once

#include "audit/answers/disables.h"
#include "audit/answers/lane_diff.h"

typedef enum {
    LB_UPLIFT_PASSING,
    LB_UPLIFT_UNLOCKED,
    LB_UPLIFT_BROKEN,
    LB_UPLIFT_END
} LbUpliftKind;

typedef struct {
    const LbChange *change;
    GPtrArray *xfails; /* the LbDisable that it passes in spite of */
} LbUpliftItem;

typedef struct {
    const LbLaneDiff *lane;
    bool revisions_changed; /* so the driver may not be the cause */
    GPtrArray *items[LB_UPLIFT_END];
} LbUplift;

typedef struct {
    GPtrArray *lanes;   /* LbUplift, for each lane with a new driver */
    GHashTable *listed; /* the changes that are among their items */
    LbDisables *xfails; /* or NULL */
} LbUplifts;

/* It borrows from `lanes`, which holds LbLaneDiff. */
LbUplifts *lb_uplifts(const GPtrArray *lanes, LbHistory *history, LbLedgers *ledgers);
void lb_uplifts_free(LbUplifts *uplifts);
