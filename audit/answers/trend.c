#include "audit/answers/trend.h"

static void free_series(void *data)
{
    LbSeries *series = data;
    g_free(series->label);
    g_array_unref(series->points);
    g_free(series);
}

LbTrend *lb_trend_empty(const LbHistory *history)
{
    LbTrend *trend = g_new0(LbTrend, 1);
    trend->until = history->build->date;
    trend->series = g_ptr_array_new_with_free_func(free_series);
    trend->marks = lb_marks_new();
    return trend;
}

GArray *lb_trend_add_series(LbTrend *trend, char *label)
{
    LbSeries *series = g_new(LbSeries, 1);
    *series = (LbSeries){label, g_array_new(false, false, sizeof(LbPoint))};
    g_ptr_array_add(trend->series, series);
    return series->points;
}

static void add_series(LbTrend *trend, const LbMetric *metric, const LbLane *lane, size_t first,
                       char *label)
{
    const LbHistory *history = metric->survey->history;
    GArray *points = lb_trend_add_series(trend, label);
    for (size_t i = first; i <= history->build->position; i++) {
        LbPoint point = {.build = history->builds->pdata[i]};
        if (!point.build->pruned && lb_metric_measure(metric, lane, &point))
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

static void show_short_times_in_seconds(LbTrend *trend)
{
    enum { FEW_MINUTES = 3 };
    if (!lb_same(trend->unit, LB_MINUTES))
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
    g_autoptr(GPtrArray) lanes = choose_lanes(history, lane_names, error);
    if (!lanes)
        return NULL;
    size_t count = history->build->position + 1, first = count > last ? count - last : 0;
    g_autoptr(LbTrend) trend = lb_trend_empty(history);
    g_autoptr(LbStrings) labels = lb_strings_new();
    LB_EACH_STRING (text, metrics) {
        LbMetric metric;
        if (!lb_metric_parse(survey, text, &metric, error))
            return NULL;
        if (trend->unit && !lb_same(trend->unit, metric.unit)) {
            lb_fail(error,
                    "%s has another unit than the metric before it; draw it in a chart of its own",
                    text);
            return NULL;
        }
        trend->unit = metric.unit;
        g_autofree char *label =
            g_strjoin(" ", metric.label, metric.feature ? metric.feature->name : NULL, NULL);
        lb_strings_printf(labels, "%c%s", labels->len ? g_ascii_tolower(*label) : *label,
                          label + 1);
        if (!lane_names)
            add_series(trend, &metric, NULL, first, g_strdup(label));
        LB_EACH (const LbLane, lane, lanes)
            add_series(trend, &metric, lane, first,
                       series_label(lane, lanes->len, label, metrics[1] != NULL));
    }
    show_short_times_in_seconds(trend);
    LB_EACH (const LbLane, lane, lane_names ? lanes : history->lanes)
        lb_marks_add(trend->marks, history, lane, first);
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
