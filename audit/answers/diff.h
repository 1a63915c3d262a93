/* What changed between a lane's runs. */
#pragma once

#include "audit/fleet/window.h"

typedef struct {
    uint32_t test, old_test; /* these differ if it moved */
    const char *kind;
    LbCell from, to;
} LbChange;

/* The run to compare a lane's run in this build with: that of `against`, or if that is NULL the
 * lane's previous sound one. NULL if there is no complete run. */
const LbRun *lb_baseline(const LbHistory *history, const LbColumn *column, const LbBuild *against);

/* LbChange, by name. */
GArray *lb_changes(const LbHistory *history, const LbRun *baseline, const LbColumn *column);

/* The diff answer. */
json_t *lb_diff(LbWindow *window, const LbBuild *against);
