#include "audit/features/survey.h"

#include "audit/features/proofs.h"
#include "audit/features/skip_needs.h"
#include "audit/features/vocabulary.h"

LbSurvey *lb_survey_new(LbHistory *history, LbLedgers *ledgers, LbWindowKind kind)
{
    LbSurvey *survey = g_new(LbSurvey, 1);
    *survey = (LbSurvey){history, ledgers, lb_window_new(history, kind), NULL, NULL};
    survey->window->clauses = lb_clause_index_new(history);
    survey->window->skip_needs = lb_skip_needs_new(survey->window);
    LB_EACH (LbColumn, column, survey->window->all_columns)
        lb_prove_features(survey->window, column);
    survey->window->vocabulary = lb_vocabulary_new(survey->window, NULL);
    return survey;
}

void lb_survey_free(LbSurvey *survey)
{
    if (!survey)
        return;
    g_clear_pointer(&survey->features, g_ptr_array_unref);
    lb_clause_index_free(survey->window->clauses);
    lb_skip_needs_free(survey->window->skip_needs);
    lb_vocabulary_free(survey->window->vocabulary);
    lb_window_free(survey->window);
    lb_recent_free(survey->recent);
    g_free(survey);
}

GPtrArray *lb_survey_features(LbSurvey *survey)
{
    if (!survey->features)
        survey->features = lb_features(survey->window);
    return survey->features;
}

const LbRecent *lb_survey_recent(LbSurvey *survey)
{
    if (!survey->recent)
        survey->recent = lb_recent_new(survey->history, survey->ledgers);
    return survey->recent;
}
