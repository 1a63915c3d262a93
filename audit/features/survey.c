#include "audit/features/survey.h"

LbSurvey *lb_survey_new(LbHistory *history, LbLedgers *ledgers, LbWindowKind kind)
{
    LbSurvey *survey = g_new(LbSurvey, 1);
    *survey = (LbSurvey){history, ledgers, lb_window_new(history, kind), NULL};
    return survey;
}

void lb_survey_free(LbSurvey *survey)
{
    if (!survey)
        return;
    g_clear_pointer(&survey->features, g_ptr_array_unref);
    lb_window_free(survey->window);
    g_free(survey);
}

GPtrArray *lb_survey_features(LbSurvey *survey)
{
    if (!survey->features)
        survey->features = lb_features(survey->window);
    return survey->features;
}
