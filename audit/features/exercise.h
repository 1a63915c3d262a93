/* A test exercised a feature that it needs if it passed with no printed skip, and every device that
 * could have run it has the feature. Every answer takes the word from here. */
#pragma once

#include "audit/features/needs.h"
#include "audit/features/predict.h"

/* Given that the probe's test runs on `devices`: whether it has the feature there. */
LbTruth lb_need_met(LbNeed need, const char *feature, LbProbe probe, const GPtrArray *devices,
                    const GPtrArray *clauses);
/* The same for a test that a column executed. The column need not be the window's. */
LbTruth lb_column_met(LbWindow *window, const LbColumn *column, LbNeed need, const char *feature);
bool lb_column_exercised(LbWindow *window, const LbColumn *column, LbNeed need,
                         const char *feature);
