#include "report/chart/chart.h"

#include "report/chart/svg.h"
#include "report/template.h"

static json_t *picture_view(const LbPlot *plot)
{
    g_autofree char *elements = lb_plot_svg_elements(plot);
    return json_pack("{s:s, s:s, s:s, s:o}", "title", plot->trend->title, "width",
                     lb_decimal(plot->width, 0).text, "height", lb_decimal(plot->height, 0).text,
                     "elements", lb_markup(elements));
}

/* `next` has, for each series, how many of its points have been taken. NULL after the last. */
static const LbPoint *next_point(const LbTrend *trend, const size_t *next, size_t series)
{
    const GArray *points = ((LbSeries *)trend->series->pdata[series])->points;
    return next[series] < points->len ? &g_array_index(points, LbPoint, next[series]) : NULL;
}

static const LbBuild *next_build(const LbTrend *trend, const size_t *next)
{
    const LbBuild *earliest = NULL;
    for (size_t i = 0; i < trend->series->len; i++) {
        const LbPoint *point = next_point(trend, next, i);
        if (point && (!earliest || point->build->position < earliest->position))
            earliest = point->build;
    }
    return earliest;
}

static const char *caveat_of(const LbPoint *point)
{
    if (point->doubtful)
        return " (incomplete)";
    return point->short_of_lanes ? " (a lane is missing)" : "";
}

static json_t *row_view(const LbPlot *plot, const LbBuild *build, size_t *next)
{
    const LbTrend *trend = plot->trend;
    json_t *values = json_array();
    g_autoptr(GString) tip = g_string_new(build->name);
    for (size_t i = 0; i < trend->series->len; i++) {
        const LbSeries *series = trend->series->pdata[i];
        const LbPoint *point = next_point(trend, next, i);
        if (!point || point->build != build) {
            lb_json_add_text(values, "–");
            continue;
        }
        next[i]++;
        lb_json_add_printf(values, "%s%s", lb_plot_value(trend, point->value).text,
                           caveat_of(point));
        g_string_append_printf(tip, "\n%s: %s", series->label,
                               json_string_value(json_array_get(values, i)));
    }
    LB_EACH (const LbMark, mark, trend->marks)
        if (mark->date == build->date)
            g_string_append_printf(tip, "\n%s", mark->text);
    return json_pack("{s:s, s:o, s:s, s:f}", "build", build->name, "values", values, "tip",
                     tip->str, "centre", lb_plot_x(plot, build->date));
}

static double centre_of(const json_t *rows, size_t index)
{
    return json_number_value(json_object_get(json_array_get(rows, index), "centre"));
}

static json_t *chart_view(const LbPlot *plot)
{
    const LbTrend *trend = plot->trend;
    json_t *view = picture_view(plot), *rows = lb_json_list(view, "rows"),
           *legend = lb_json_list(view, "legend");
    g_autofree size_t *next = g_new0(size_t, trend->series->len + 1);
    for (const LbBuild *build; (build = next_build(trend, next));)
        json_array_append_new(rows, row_view(plot, build, next));
    /* Each build's tooltip covers the strip that is nearer to it than to its neighbours. */
    size_t count = json_array_size(rows);
    for (size_t i = 0; i < count; i++) {
        double left = i ? (centre_of(rows, i - 1) + centre_of(rows, i)) / 2 : plot->left;
        double right =
            i + 1 < count ? (centre_of(rows, i) + centre_of(rows, i + 1)) / 2 : plot->right;
        lb_json_set_text(json_array_get(rows, i), "x", lb_decimal(left, 1).text);
        lb_json_set_text(json_array_get(rows, i), "span", lb_decimal(right - left, 1).text);
    }
    for (size_t i = 0; i < trend->series->len; i++)
        json_array_append_new(legend,
                              json_pack("{s:s, s:s, s:b}", "label",
                                        ((LbSeries *)trend->series->pdata[i])->label, "colour",
                                        lb_colours[i % LB_SERIES_COLOURS].variable, "dashed",
                                        i >= LB_SERIES_COLOURS));
    lb_json_set_text(view, "top", lb_decimal(plot->top, 0).text);
    lb_json_set_text(view, "tall", lb_decimal(plot->bottom - plot->top, 0).text);
    lb_json_set_flag(view, "has_marks", trend->marks->len);
    lb_json_set_flag(view, "has_doubts", lb_trend_has_doubts(trend));
    lb_json_set_flag(view, "has_data", count);
    return view;
}

json_t *lb_chart_view(const LbTrend *trend)
{
    g_autoptr(LbPlot) plot = lb_plot_new(trend, LB_PLOT_IN_PAGE);
    return chart_view(plot);
}

json_t *lb_sparkline(const LbTrend *trend)
{
    g_autoptr(LbPlot) plot = lb_plot_new(trend, LB_PLOT_SPARK);
    return picture_view(plot);
}

bool lb_chart_write_svg(const LbTrend *trend, GString *out, GError **error)
{
    g_autoptr(LbPlot) plot = lb_plot_new(trend, LB_PLOT_ALONE);
    json_auto_t *view = chart_view(plot);
    return lb_render(out, NULL, "chart.svg", view, error);
}
