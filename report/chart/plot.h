/* Private to report/chart: where everything in a chart goes. */
#pragma once

#include "audit/answers/trend.h"
#include "report/chart/ticks.h"

typedef struct {
    const char *variable; /* the page's CSS variable for it */
    uint32_t rgb;
} LbColour;

enum { LB_SERIES_COLOURS = 8, LB_GRID = LB_SERIES_COLOURS, LB_MUTED, LB_INK, LB_PAPER, LB_COLOURS };
extern const LbColour lb_colours[LB_COLOURS];

typedef enum { LB_ALIGN_START, LB_ALIGN_MIDDLE, LB_ALIGN_END } LbAlign;

typedef struct {
    double x, y, size;
    LbAlign align;
    int colour;
    bool bold;
    char *text;
} LbLabel;

typedef enum { LB_PLOT_ALONE, LB_PLOT_IN_PAGE, LB_PLOT_SPARK } LbPlotStyle;

typedef struct {
    const LbTrend *trend;
    LbPlotStyle style;
    double width, height, left, right, top, bottom;
    double low, high;
    int64_t first; /* the earliest date drawn; the axis may start before it */
    int64_t from, to;
    bool one_undated; /* a lone build whose time came from the clock: only its day is shown */
    GArray *value_ticks, *date_ticks;
    GPtrArray *labels;
    GArray *keys; /* x and y, as doubles, of each legend sample */
} LbPlot;

LbPlot *lb_plot_new(const LbTrend *trend, LbPlotStyle style);
void lb_plot_free(LbPlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbPlot, lb_plot_free)

double lb_plot_x(const LbPlot *plot, int64_t date);
double lb_plot_y(const LbPlot *plot, double value);
LbPhrase lb_plot_value(const LbTrend *trend, double value);
