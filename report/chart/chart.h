/* Charts through templates: the picture, a tooltip for each build, and the data as a table. */
#pragma once

#include "audit/answers/trend.h"

/* The view for chart.html: an inline SVG that follows the page's theme, its legend and its data. */
json_t *lb_chart_view(const LbTrend *trend);
/* The view of an inline SVG of the first series alone, with no axes. */
json_t *lb_sparkline(const LbTrend *trend);
/* Appends a whole SVG file. */
bool lb_chart_write_svg(const LbTrend *trend, GString *out, GError **error);
