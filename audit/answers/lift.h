/* Deciding what becomes of each disable: all go for a trial, and afterwards what the trial proved.
 * The survey is the one that the rows came from. */
#pragma once

#include "audit/answers/disables.h"

void lb_lift_for_trial(LbDisables *disables, const LbSurvey *survey);
/* `trial` has the results of a run with these rows lifted. */
void lb_lift_proved(LbDisables *disables, LbSurvey *survey, const LbWindow *trial);
/* Keeps the XFAILs, and lifts them where the survey's own runs passed unexpectedly. */
void lb_lift_unexpected_passes(LbDisables *disables, LbSurvey *survey);

/* LbEdit, for the rows that are lifted. */
GPtrArray *lb_lift_edits(const LbDisables *disables);

/* The tests that failed in the trial, and have lost a stored disable in `checkout`: the trial's
 * patch is then still applied. The history must still have its stored trees. */
LbStrings *lb_lifted_yet_failing(const LbHistory *history, const GPtrArray *checkout,
                                 const LbWindow *trial);
