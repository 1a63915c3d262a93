#include "audit/answers/why_feature.h"

#include "audit/features/past_column.h"

static bool run_exercised(LbSurvey *survey, LbLane *lane, const LbEntry *entry,
                          const LbFeature *feature)
{
    const LbLedger *ledger = lb_ledger_of(survey->ledgers, lane);
    g_autoptr(LbColumn) made = NULL;
    const LbColumn *column = lb_past_column(survey, lane, entry, feature, &made);
    for (size_t i = 0; i < feature->needs->len; i++) {
        LbNeed need = g_array_index(feature->needs, LbNeed, i);
        /* A pruned run has no statuses, but the ledger knows where each test last passed. */
        if (made && !lb_cell_listed(made->cells[need.test]) &&
            lb_ledger_record(ledger, need.test)->good == lb_when(entry->run->build))
            made->cells[need.test] = lb_cell_of(LB_PASS, false);
        if (lb_column_exercised(survey->window, column, need, feature->name))
            return true;
    }
    return false;
}

static const LbBuild *last_exercised(LbSurvey *survey, LbLane *lane, const LbFeature *feature)
{
    for (size_t position = feature->needs->len ? lane->entries->len : 0; position-- > 0;) {
        const LbEntry *entry = lane->entries->pdata[position];
        if (run_exercised(survey, lane, entry, feature))
            return entry->run->build;
    }
    return NULL;
}

static void free_last(void *data)
{
    LbLastExercised *last = data;
    g_free(last->lane);
    g_free(last->build.name);
    g_free(last);
}

static void free_needer(void *data)
{
    LbNeeder *needer = data;
    g_free(needer->test);
    g_free(needer);
}

LbWhyFeature *lb_why_feature(LbSurvey *survey, const LbFeature *feature)
{
    LbWhyFeature *answer = g_new(LbWhyFeature, 1);
    *answer = (LbWhyFeature){.all_features = g_ptr_array_ref(lb_survey_features(survey)),
                             .feature = feature,
                             .lanes = lb_window_lanes(survey->window),
                             .last_exercised = g_ptr_array_new_with_free_func(free_last),
                             .needed_by = g_ptr_array_new_with_free_func(free_needer)};
    LB_EACH (LbLane, lane, survey->history->lanes) {
        const LbBuild *build = last_exercised(survey, lane, feature);
        if (!build)
            continue;
        LbLastExercised last = {g_strdup(lane->name), lb_dated_build(build)};
        g_ptr_array_add(answer->last_exercised, g_memdup2(&last, sizeof last));
    }
    for (size_t i = 0; i < feature->needs->len; i++) {
        LbNeed need = g_array_index(feature->needs, LbNeed, i);
        LbNeeder needer = {g_strdup(lb_history_name(survey->history, need.test)), need.kind,
                           lb_window_executed(survey->window, need.test)};
        g_ptr_array_add(answer->needed_by, g_memdup2(&needer, sizeof needer));
    }
    return answer;
}

void lb_why_feature_free(LbWhyFeature *answer)
{
    g_ptr_array_unref(answer->all_features);
    g_ptr_array_unref(answer->lanes);
    g_ptr_array_unref(answer->last_exercised);
    g_ptr_array_unref(answer->needed_by);
    g_free(answer);
}
