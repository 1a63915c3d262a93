#include "audit/answers/trend.h"

#include "audit/ledger/moves.h"
#include "core/base/date.h"
#include "core/model/run_devices.h"

enum { EXECUTED, FAILED, UNSUPPORTED, HOLLOW, PASS_RATE, DURATION, FEATURE };

static const struct {
    const char *name, *label, *unit;
} metric_table[] = {
    {"executed", "Executed", ""},
    {"failed", "Failed", ""},
    {"unsupported", "Unsupported", ""},
    {"hollow", "Hollow passes", ""},
    {"pass-rate", "Pass rate", "%"},
    {"duration", "Test time", " min"},
    {"feature:", "Tests that exercised", ""},
};

typedef struct {
    int kind;
    const LbFeature *feature;
    LbSurvey *survey;
} Metric;

static bool parse_metric(const char *text, const LbConfig *config, const GPtrArray *features,
                         Metric *metric, GError **error)
{
    g_autofree char *name = g_strdelimit(g_ascii_strdown(text, -1), "_ ", '-');
    for (metric->kind = 0; metric->kind < FEATURE; metric->kind++)
        if (lb_same(name, metric_table[metric->kind].name))
            return true;
    const char *wanted = lb_text_after(text, "feature:") ? text + strlen("feature:") : text;
    LB_EACH (const LbFeature, feature, features)
        if (lb_same(feature->name, wanted) ||
            (!metric->feature &&
             (lb_same(lb_feature_short_name(config, feature->name),
                      lb_feature_key(config, wanted)) ||
              lb_same(lb_text_after(feature->name, lb_convention(config, "aspect-prefix")),
                      wanted))))
            metric->feature = feature;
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
static int64_t count_exercising(Metric metric, LbLane *lane, const LbEntry *entry, bool *met)
{
    const LbFeature *feature = metric.feature;
    LbWindow *window = metric.survey->window;
    g_autoptr(LbColumn) made = NULL;
    const LbColumn *column =
        lb_column_for_needs(window, lane, entry, feature->name, feature->needs, &made);
    if (made)
        lb_move_cells(lb_ledger_of(metric.survey->ledgers, lane)->state->moves,
                      lb_when(entry->run->build), made->cells);
    int64_t count = 0;
    for (size_t i = 0; i < feature->needs->len; i++) {
        if (!met[i] && lb_column_exercised(window, column, g_array_index(feature->needs, LbNeed, i),
                                           feature->name)) {
            met[i] = true;
            count++;
        }
    }
    return count;
}

/* In the fleet's total a weekly lane counts all week, or every week would have a spike. */
static const LbEntry *standing_entry(const LbLane *lane, const LbBuild *build)
{
    const LbEntry *entry = lb_lane_in_build(lane, build);
    for (size_t i = lane->period ? lane->entries->len : 0; !entry && i-- > 0;) {
        const LbBuild *ran = lb_lane_entry(lane, i)->run->build;
        if (ran->position < build->position)
            return build->date - ran->date <= lane->period - (lane->period <= LB_DAY) &&
                           lb_lane_entry(lane, i)->run->pruning != LB_TRACE
                       ? lane->entries->pdata[i]
                       : NULL;
    }
    return entry;
}

static bool measure(const LbHistory *history, const LbLane *only, Metric metric, LbPoint *point)
{
    double sum = 0, attempted = 0;
    size_t known = 0;
    g_autofree bool *met = metric.feature ? g_new0(bool, metric.feature->needs->len) : NULL;
    LB_EACH (LbLane, lane, history->lanes) {
        if (only && lane != only)
            continue;
        const LbEntry *entry =
            only ? lb_lane_in_build(lane, point->build) : standing_entry(lane, point->build);
        if (!entry) {
            const LbEntry *first = lb_array_at(lane->entries, 0);
            point->short_of_lanes |= !only && first &&
                                     first->run->build->position < point->build->position &&
                                     !lane->period && !lb_lane_has_ended(lane) &&
                                     !(lane->rests && lb_date_is_weekend(point->build->date));
            continue;
        }
        const LbRun *run = entry->run;
        int64_t ms = metric.kind == DURATION ? lb_store_duration(history->store, run) : 0;
        const int64_t values[] = {run->executed,
                                  run->failed,
                                  run->counts[LB_UNSUPPORTED],
                                  lb_run_hollow(run),
                                  lb_run_clean_passes(run),
                                  ms};
        sum += (double)(metric.feature ? count_exercising(metric, lane, entry, met)
                                       : values[metric.kind]);
        attempted += (double)lb_run_attempted(run);
        point->doubtful |= !entry->trust.sound || run->unnamed_tests;
        known +=
            metric.kind == HOLLOW ? run->outputs || run->hollow : metric.kind != DURATION || ms > 0;
    }
    point->value = sum;
    if (metric.kind == PASS_RATE)
        point->value = 100 * sum / MAX(attempted, 1);
    else if (metric.kind == DURATION)
        point->value = sum / 60000;
    return known && (metric.kind != PASS_RATE || attempted > 0);
}

static void free_series(void *data)
{
    LbSeries *series = data;
    g_free(series->label);
    g_array_unref(series->points);
    g_free(series);
}

static void free_mark(void *mark)
{
    g_free(((LbMark *)mark)->text);
    g_free(mark);
}

LbTrend *lb_trend_empty(const LbHistory *history)
{
    LbTrend *trend = g_new0(LbTrend, 1);
    trend->until = history->build->date;
    trend->series = g_ptr_array_new_with_free_func(free_series);
    trend->marks = g_ptr_array_new_with_free_func(free_mark);
    return trend;
}

GArray *lb_trend_add_series(LbTrend *trend, char *label)
{
    LbSeries *series = g_new(LbSeries, 1);
    *series = (LbSeries){label, g_array_new(false, false, sizeof(LbPoint))};
    g_ptr_array_add(trend->series, series);
    return series->points;
}

static void add_series(LbTrend *trend, const LbHistory *history, const LbLane *lane, Metric metric,
                       size_t first, char *label)
{
    GArray *points = lb_trend_add_series(trend, label);
    for (size_t i = first; i <= history->build->position; i++) {
        LbPoint point = {.build = history->builds->pdata[i]};
        if (!point.build->pruned && measure(history, lane, metric, &point))
            g_array_append_val(points, point);
    }
}

static char *series_label(const LbLane *lane, size_t lane_count, const char *metric,
                          bool several_metrics)
{
    if (lane_count == 1)
        return g_strdup(metric);
    return several_metrics ? g_strjoin(": ", lane->name, metric, NULL) : g_strdup(lane->name);
}

/* What a chart marks a change of. */
static const struct {
    const char *noun;
    char *(*describe)(const GPtrArray *devices);
} marked[] = {{"device", lb_devices_names}, {"driver", lb_devices_drivers}};

static char **describe_machine(LbStore *store, const LbRun *run, GHashTable *by_devices)
{
    g_autoptr(GArray) ids = lb_store_device_ids(store, run);
    g_autofree char *key = g_base64_encode((const guchar *)ids->data, ids->len * sizeof(uint32_t));
    if (!g_hash_table_contains(by_devices, key)) {
        g_autoptr(GPtrArray) devices = lb_store_devices(store, run);
        char **texts = g_new0(char *, G_N_ELEMENTS(marked) + 1);
        for (size_t i = 0; i < G_N_ELEMENTS(marked); i++)
            texts[i] = marked[i].describe(devices);
        g_hash_table_insert(by_devices, g_strdup(key), texts);
    }
    return g_hash_table_lookup(by_devices, key);
}

static void add_marks(LbTrend *trend, const LbHistory *history, const LbLane *lane, size_t first)
{
    g_autoptr(GHashTable) by_devices = lb_table_new((GDestroyNotify)g_strfreev);
    const char *before[G_N_ELEMENTS(marked)] = {0};
    LB_EACH (const LbEntry, entry, lane->entries) {
        if (entry->run->build->position < first)
            continue;
        char **now = describe_machine(history->store, entry->run, by_devices);
        g_autoptr(LbStrings) changes = lb_strings_new();
        for (size_t i = 0; i < G_N_ELEMENTS(marked); i++) {
            if (*now[i] && before[i] && !lb_same(before[i], now[i]))
                lb_strings_printf(changes, "%s %s → %s", marked[i].noun, before[i], now[i]);
            before[i] = *now[i] ? now[i] : before[i];
        }
        if (!changes->len || entry->run->pruning)
            continue;
        g_autofree char *text = lb_strings_join(changes, "; ", 0);
        LbMark mark = {entry->run->build->date, g_strdup_printf("%s: %s", lane->name, text)};
        g_ptr_array_add(trend->marks, g_memdup2(&mark, sizeof mark));
    }
}

static GPtrArray *choose_lanes(const LbHistory *history, const char *const *names, GError **error)
{
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    LB_EACH_STRING (name, names) {
        guint before = lanes->len;
        LbLane *named = lb_history_lane(history, name);
        if (named && named->entries->len)
            g_ptr_array_add(lanes, named);
        LB_EACH (LbLane, lane, named ? NULL : history->lanes)
            if (lane->entries->len && g_pattern_match_simple(name, lane->name))
                g_ptr_array_add(lanes, lane);
        if (lanes->len == before && !lb_same(name, "*")) {
            lb_fail(error, "no lane '%s' has runs; 'litboard runs' lists them", name);
            return NULL;
        }
    }
    return g_steal_pointer(&lanes);
}

static bool names_feature(const char *const *metrics)
{
    LB_EACH_STRING (text, metrics)
        if (!parse_metric(text, NULL, NULL, &(Metric){0}, NULL))
            return true;
    return false;
}

static void show_short_times_in_seconds(LbTrend *trend)
{
    enum { FEW_MINUTES = 3 };
    if (!lb_same(trend->unit, metric_table[DURATION].unit))
        return;
    LB_EACH (const LbSeries, series, trend->series)
        for (size_t i = 0; i < series->points->len; i++)
            if (g_array_index(series->points, LbPoint, i).value > FEW_MINUTES)
                return;
    trend->unit = " s";
    LB_EACH (const LbSeries, series, trend->series)
        for (size_t i = 0; i < series->points->len; i++)
            g_array_index(series->points, LbPoint, i).value *= 60;
}

LbTrend *lb_trend_new(LbSurvey *survey, const char *const *metrics, const char *const *lane_names,
                      size_t last, GError **error)
{
    const LbHistory *history = survey->history;
    const GPtrArray *features = names_feature(metrics) ? lb_survey_features(survey) : NULL;
    g_autoptr(GPtrArray) lanes = choose_lanes(history, lane_names, error);
    if (!lanes)
        return NULL;
    size_t count = history->build->position + 1, first = count > last ? count - last : 0;
    g_autoptr(LbTrend) trend = lb_trend_empty(history);
    g_autoptr(LbStrings) labels = lb_strings_new();
    LB_EACH_STRING (text, metrics) {
        Metric metric = {.survey = survey};
        if (!parse_metric(text, history->config, features, &metric, error))
            return NULL;
        if (trend->unit && !lb_same(trend->unit, metric_table[metric.kind].unit)) {
            lb_fail(error,
                    "%s has another unit than the metric before it; draw it in a chart of its own",
                    text);
            return NULL;
        }
        trend->unit = metric_table[metric.kind].unit;
        g_autofree char *label = g_strjoin(" ", metric_table[metric.kind].label,
                                           metric.feature ? metric.feature->name : NULL, NULL);
        lb_strings_printf(labels, "%c%s", labels->len ? g_ascii_tolower(*label) : *label,
                          label + 1);
        if (!lane_names)
            add_series(trend, history, NULL, metric, first, g_strdup(label));
        LB_EACH (const LbLane, lane, lanes)
            add_series(trend, history, lane, metric, first,
                       series_label(lane, lanes->len, label, metrics[1] != NULL));
    }
    show_short_times_in_seconds(trend);
    LB_EACH (const LbLane, lane, lane_names ? lanes : history->lanes)
        add_marks(trend, history, lane, first);
    g_autofree char *subject = lb_strings_join(labels, ", ", 0);
    const char *scope = lanes->len == 1 ? ((LbLane *)lanes->pdata[0])->name : "by lane";
    trend->title = g_strdup_printf("%s: %s", subject, lane_names ? scope : "all lanes");
    return g_steal_pointer(&trend);
}

bool lb_trend_has_doubts(const LbTrend *trend)
{
    LB_EACH (const LbSeries, series, trend->series)
        for (size_t i = 0; i < series->points->len; i++)
            if (g_array_index(series->points, LbPoint, i).doubtful ||
                g_array_index(series->points, LbPoint, i).short_of_lanes)
                return true;
    return false;
}

void lb_trend_free(LbTrend *trend)
{
    if (!trend)
        return;
    g_free(trend->title);
    g_ptr_array_unref(trend->series);
    g_ptr_array_unref(trend->marks);
    g_free(trend);
}
