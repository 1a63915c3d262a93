/* A chart as a file of its own. */
#pragma once

#include "audit/answers/trend.h"

/* A whole file, by the extension of `path`: .svg, .png or .pdf. */
GBytes *lb_chart_file(const LbTrend *trend, const char *path, GError **error);
