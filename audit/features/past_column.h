/* Any run of a lane, as a column in which to ask whether it exercised a feature. */
#pragma once

#include "audit/features/survey.h"

/* The window's column for the run if it has one. Otherwise one is made, under today's names, and
 * left in `*made`. */
const LbColumn *lb_past_column(const LbSurvey *survey, LbLane *lane, const LbEntry *entry,
                               const LbFeature *feature, LbColumn **made);
