/* Private to report/chart: a plot as SVG. */
#pragma once

#include "report/chart/plot.h"

/* The geometry and the labels as SVG elements. */
char *lb_plot_svg_elements(const LbPlot *plot);
