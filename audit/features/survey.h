/* One look at the fleet: the runs that speak for it, and what is worked out from them once for
 * every answer to share. */
#pragma once

#include "audit/features/features.h"
#include "audit/ledger/recent.h"

typedef struct {
    LbHistory *history;
    LbLedgers *ledgers; /* borrowed, so that several looks step through history once; or NULL */
    LbWindow *window;
    /* These are made on first use. */
    GPtrArray *features;
    LbRecent *recent;
} LbSurvey;

LbSurvey *lb_survey_new(LbHistory *history, LbLedgers *ledgers, LbWindowKind kind);
void lb_survey_free(LbSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbSurvey, lb_survey_free)

/* LbFeature, by name. */
GPtrArray *lb_survey_features(LbSurvey *survey);
const LbRecent *lb_survey_recent(LbSurvey *survey);
