#include "audit/answers/metric.h"

#include "audit/features/past_column.h"
#include "core/base/date.h"

static const struct {
    const char *name, *label, *unit;
} kinds[] = {
    [LB_METRIC_EXECUTED] = {"executed", "Executed", ""},
    [LB_METRIC_FAILED] = {"failed", "Failed", ""},
    [LB_METRIC_UNSUPPORTED] = {"unsupported", "Unsupported", ""},
    [LB_METRIC_HOLLOW] = {"hollow", "Hollow passes", ""},
    [LB_METRIC_PASS_RATE] = {"pass-rate", "Pass rate", "%"},
    [LB_METRIC_DURATION] = {"duration", "Test time", LB_MINUTES},
    [LB_METRIC_FEATURE] = {"feature:", "Tests that exercised", ""},
};

/* The one of that name, else the first that it is a short name or another spelling of. */
static const LbFeature *find_feature(LbSurvey *survey, const char *wanted)
{
    const LbConfig *config = survey->history->config;
    const char *prefix = lb_convention(config, "aspect-prefix");
    const GPtrArray *features = lb_survey_features(survey);
    LB_EACH (const LbFeature, feature, features)
        if (lb_same(feature->name, wanted))
            return feature;
    LB_EACH (const LbFeature, feature, features)
        if (lb_same(lb_feature_short_name(config, feature->name), lb_feature_key(config, wanted)) ||
            lb_same(lb_text_after(feature->name, prefix), wanted))
            return feature;
    return NULL;
}

bool lb_metric_parse(LbSurvey *survey, const char *text, LbMetric *metric, GError **error)
{
    g_autofree char *name = g_strdelimit(g_ascii_strdown(text, -1), "_ ", '-');
    LbMetricKind kind = 0;
    while (kind < LB_METRIC_FEATURE && !lb_same(name, kinds[kind].name))
        kind++;
    *metric = (LbMetric){survey, kind, kinds[kind].label, kinds[kind].unit, NULL};
    if (kind != LB_METRIC_FEATURE)
        return true;
    const char *unprefixed = lb_text_after(text, kinds[kind].name);
    metric->feature = find_feature(survey, unprefixed ? unprefixed : text);
    if (!metric->feature)
        return lb_fail(error,
                       "'%s' is no metric and no feature; the metrics are executed, failed, "
                       "unsupported, hollow, pass-rate, duration and feature:NAME",
                       text);
    return metric->feature->needs->len ||
           lb_fail(error, "no test is known to need %s; ingest the tree with --tests DIR",
                   metric->feature->name);
}

/* A test counts once however many lanes exercised it, so `met` is shared by a build's runs. */
static int64_t count_exercising(const LbMetric *metric, LbLane *lane, const LbEntry *entry,
                                bool *met)
{
    const LbFeature *feature = metric->feature;
    g_autoptr(LbColumn) made = NULL;
    const LbColumn *column = lb_past_column(metric->survey, lane, entry, feature, &made);
    int64_t count = 0;
    for (size_t i = 0; i < feature->needs->len; i++) {
        LbNeed need = g_array_index(feature->needs, LbNeed, i);
        if (!met[i] && lb_column_exercised(metric->survey->window, column, need, feature->name)) {
            met[i] = true;
            count++;
        }
    }
    return count;
}

/* For any metric but a feature. */
static int64_t value_of(const LbMetric *metric, const LbRun *run)
{
    switch (metric->kind) {
    case LB_METRIC_FAILED:
        return run->failed;
    case LB_METRIC_UNSUPPORTED:
        return run->counts[LB_UNSUPPORTED];
    case LB_METRIC_HOLLOW:
        return lb_run_hollow(run);
    case LB_METRIC_PASS_RATE:
        return lb_run_clean_passes(run);
    case LB_METRIC_DURATION:
        return lb_store_duration(metric->survey->history->store, run);
    default:
        return run->executed;
    }
}

/* In the fleet's total a weekly lane counts all week, or every week would have a spike. */
static const LbEntry *standing_entry(const LbLane *lane, const LbBuild *build)
{
    const LbEntry *own = lb_lane_in_build(lane, build);
    if (own || !lane->period)
        return own;
    /* A daily lane is due again after a whole day. */
    int64_t longest = lane->period <= LB_DAY ? lane->period - 1 : lane->period;
    for (size_t position = lane->entries->len; position-- > 0;) {
        const LbEntry *entry = lb_lane_entry(lane, position);
        const LbRun *run = entry->run;
        if (run->build->position < build->position)
            return build->date - run->build->date <= longest && run->pruning != LB_TRACE ? entry
                                                                                         : NULL;
    }
    return NULL;
}

static bool is_missed_in(const LbLane *lane, const LbBuild *build)
{
    const LbEntry *first = lb_array_at(lane->entries, 0);
    return first && first->run->build->position < build->position && !lane->period &&
           !lb_lane_has_ended(lane) && !(lane->rests && lb_date_is_weekend(build->date));
}

bool lb_metric_measure(const LbMetric *metric, const LbLane *only, LbPoint *point)
{
    int64_t sum = 0, attempted = 0;
    bool is_known = false;
    g_autofree bool *met = metric->feature ? g_new0(bool, metric->feature->needs->len) : NULL;
    LB_EACH (LbLane, lane, metric->survey->history->lanes) {
        if (only && lane != only)
            continue;
        const LbEntry *entry =
            only ? lb_lane_in_build(lane, point->build) : standing_entry(lane, point->build);
        if (!entry) {
            point->short_of_lanes |= !only && is_missed_in(lane, point->build);
            continue;
        }
        sum += metric->feature ? count_exercising(metric, lane, entry, met)
                               : value_of(metric, entry->run);
        attempted += lb_run_attempted(entry->run);
        point->doubtful |= !entry->trust.lists_all;
        is_known |= metric->kind != LB_METRIC_HOLLOW || lb_run_shows_output(entry->run);
    }
    point->value = (double)sum;
    if (metric->kind == LB_METRIC_PASS_RATE) {
        point->value = 100 * point->value / (double)MAX(attempted, 1);
        return attempted > 0;
    }
    if (metric->kind == LB_METRIC_DURATION) {
        point->value /= 60000;
        return sum > 0;
    }
    return is_known;
}
