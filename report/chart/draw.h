/* Private to report/chart: a plot's lines and marks, drawn with cairo. The labels are left out. */
#pragma once

#include "report/chart/plot.h"

#include <cairo.h>

void lb_plot_draw(const LbPlot *plot, cairo_t *cairo);
void lb_set_colour(cairo_t *cairo, int colour);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
/* For cairo's stream functions; `text` is a GString. */
cairo_status_t lb_collect_bytes(void *text, const unsigned char *bytes, unsigned int size);
