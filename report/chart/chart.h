/* Trends as pictures. cairo draws the geometry; in SVG the words are real text laid over it. */
#pragma once

#include "audit/answers/trend.h"

/* A whole file, by the extension of `path`: .svg, .png or .pdf. */
GBytes *lb_chart_file(const LbTrend *trend, const char *path, GError **error);

/* The view for chart.html: an inline SVG that follows the page's theme, its legend and its data. */
json_t *lb_chart_view(const LbTrend *trend);
/* An inline SVG of the first series alone, with no axes. */
json_t *lb_sparkline(const LbTrend *trend);
