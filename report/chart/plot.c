#include "report/chart/plot.h"

#include "core/base/date.h"

#include <math.h>

/* Okabe and Ito's palette, which colour-blind readers can tell apart. */
const LbColour lb_colours[LB_COLOURS] = {
    {"series-1", 0x0072b2}, {"series-2", 0xd55e00}, {"series-3", 0xcc79a7}, {"series-4", 0x009e73},
    {"series-5", 0xe69f00}, {"series-6", 0x56b4e9}, {"series-7", 0x333333}, {"series-8", 0x999933},
    {"line", 0xe1e4e8},     {"muted", 0x59636e},    {"ink", 0x1f2328},      {"card", 0xffffff},
};

enum { FONT = 12, KEY_WIDTH = 28, LEGEND_ROW = 20 };

static void free_label(void *label)
{
    g_free(((LbLabel *)label)->text);
    g_free(label);
}

static void add_label(LbPlot *plot, LbLabel label, const char *text)
{
    label.text = g_strdup(text);
    g_ptr_array_add(plot->labels, g_memdup2(&label, sizeof label));
}

/* The reader's font is unknown, so this errs wide. */
static double estimated_width(const char *text)
{
    return (double)g_utf8_strlen(text, -1) * FONT * 0.62;
}

static void find_ranges(LbPlot *plot)
{
    plot->low = INFINITY;
    plot->from = INT64_MAX;
    bool dated = false;
    LB_EACH (const LbSeries, series, plot->trend->series) {
        for (size_t i = 0; i < series->points->len; i++) {
            const LbPoint *point = &g_array_index(series->points, LbPoint, i);
            plot->low = MIN(plot->low, point->value);
            plot->high = MAX(plot->high, point->value);
            plot->from = MIN(plot->from, point->build->date);
            dated |= point->build->dated;
        }
    }
    plot->low = MIN(plot->low, plot->high);
    /* The axis runs to the build being read, so a lane that went silent visibly stops. */
    plot->to = plot->trend->until;
    plot->first = plot->from = MIN(plot->from, plot->to);
    plot->one_undated = plot->from == plot->to && !dated;
    if (plot->one_undated)
        plot->from = plot->to = plot->to / LB_DAY * LB_DAY;
    int64_t margin = 0;
    if (plot->from == plot->to)
        margin = 3 * LB_DAY;
    else if (plot->to - plot->from < LB_HOUR)
        margin = LB_HOUR;
    plot->from = MAX(plot->from - margin, 0);
    plot->to += margin;
}

static void add_legend(LbPlot *plot)
{
    double x = plot->left, y = plot->bottom + 48;
    g_autoptr(LbStrings) names = lb_strings_new();
    LB_EACH (const LbSeries, series, plot->trend->series)
        lb_strings_printf(names, "%s%s", series->label, series->points->len ? "" : " (no data)");
    if (plot->trend->marks->len)
        lb_strings_add(names, "Device or driver change");
    if (lb_trend_has_doubts(plot->trend))
        lb_strings_add(names, "Incomplete");
    LB_EACH (const char, name, names) {
        g_autofree char *text = lb_text_shorten(name, 80);
        if (x > plot->left && x + KEY_WIDTH + estimated_width(text) > plot->right) {
            x = plot->left;
            y += LEGEND_ROW;
        }
        g_array_append_vals(plot->keys, (double[]){x, y - 4}, 2);
        add_label(plot, (LbLabel){.x = x + KEY_WIDTH, .y = y, .size = FONT, .colour = LB_INK},
                  text);
        x += KEY_WIDTH + estimated_width(text) + 16;
    }
    plot->height = y + 16;
}

static void add_axes(LbPlot *plot)
{
    bool alone = plot->style == LB_PLOT_ALONE;
    plot->value_ticks = lb_value_ticks(&plot->low, &plot->high, plot->trend->unit);
    for (size_t i = 0; i < plot->value_ticks->len; i++)
        plot->left =
            MAX(plot->left, 18 + estimated_width(g_array_index(plot->value_ticks, LbTick, i).text) *
                                     (alone ? 1.1 : 1.3));
    plot->date_ticks = lb_date_ticks(plot->from, plot->to, alone ? 9 : 5);
    for (size_t i = 0; i < plot->value_ticks->len; i++) {
        const LbTick *tick = &g_array_index(plot->value_ticks, LbTick, i);
        add_label(plot,
                  (LbLabel){plot->left - 8, lb_plot_y(plot, tick->position) + 4, FONT, LB_ALIGN_END,
                            LB_MUTED, false, NULL},
                  tick->text);
    }
    for (size_t i = 0; i < plot->date_ticks->len; i++) {
        const LbTick *tick = &g_array_index(plot->date_ticks, LbTick, i);
        add_label(plot,
                  (LbLabel){lb_plot_x(plot, (int64_t)tick->position), plot->bottom + 21, FONT,
                            LB_ALIGN_MIDDLE, LB_MUTED, false, NULL},
                  tick->text);
    }
}

static void add_title(LbPlot *plot)
{
    g_autofree char *title = lb_text_shorten(plot->trend->title, 85);
    LbPhrase first = lb_date_day(plot->first), last = lb_date_day(plot->trend->until);
    g_autofree char *period = lb_same(first.text, last.text)
                                  ? g_strdup_printf("%s, UTC", last.text)
                                  : g_strdup_printf("%s to %s, UTC", first.text, last.text);
    add_label(plot, (LbLabel){.x = plot->left, .y = 28, .size = 16, .colour = LB_INK, .bold = true},
              title);
    add_label(plot, (LbLabel){.x = plot->left, .y = 47, .size = FONT, .colour = LB_MUTED}, period);
}

LbPlot *lb_plot_new(const LbTrend *trend, LbPlotStyle style)
{
    static const LbPlot frames[] = {
        [LB_PLOT_ALONE] = {.width = 860, .right = 826, .top = 66, .bottom = 350},
        [LB_PLOT_IN_PAGE] = {.width = 540, .height = 220, .right = 516, .top = 14, .bottom = 190},
        [LB_PLOT_SPARK] = {.width = 240, .height = 40, .right = 240, .top = 5, .bottom = 35},
    };
    LbPlot *plot = g_memdup2(&frames[style], sizeof *plot);
    plot->trend = trend;
    plot->style = style;
    plot->labels = g_ptr_array_new_with_free_func(free_label);
    plot->keys = g_array_new(false, false, sizeof(double));
    find_ranges(plot);
    if (style == LB_PLOT_SPARK) {
        /* A floor on the range keeps one test in a thousand from looking like a cliff. */
        double padding = MAX(MAX(plot->high * 0.05, 2) - (plot->high - plot->low), 0) / 2;
        plot->low -= padding;
        plot->high += padding;
        return plot;
    }
    add_axes(plot);
    if (style == LB_PLOT_ALONE) {
        add_title(plot);
        add_legend(plot);
    }
    return plot;
}

void lb_plot_free(LbPlot *plot)
{
    g_clear_pointer(&plot->value_ticks, g_array_unref);
    g_clear_pointer(&plot->date_ticks, g_array_unref);
    g_ptr_array_unref(plot->labels);
    g_array_unref(plot->keys);
    g_free(plot);
}

double lb_plot_x(const LbPlot *plot, int64_t date)
{
    enum { INSET = 8 };
    date = plot->one_undated ? date / LB_DAY * LB_DAY : date;
    double share = (double)(date - plot->from) / (double)(plot->to - plot->from);
    return round((plot->left + INSET + share * (plot->right - plot->left - 2 * INSET)) * 4) / 4;
}

double lb_plot_y(const LbPlot *plot, double value)
{
    return round((plot->bottom -
                  (value - plot->low) / (plot->high - plot->low) * (plot->bottom - plot->top)) *
                 4) /
           4;
}

LbPhrase lb_plot_value(const LbTrend *trend, double value)
{
    LbPhrase phrase = *trend->unit ? lb_decimal(value, 1) : lb_number(llround(value));
    g_strlcat(phrase.text, trend->unit, sizeof phrase.text);
    return phrase;
}
