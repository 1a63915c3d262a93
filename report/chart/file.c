#include "report/chart/file.h"

#include "core/base/date.h"
#include "report/chart/chart.h"
#include "report/chart/draw.h"

#include <cairo-pdf.h>

static void paint(const LbPlot *plot, cairo_surface_t *surface, double scale)
{
    g_autoptr(cairo_t) cairo = cairo_create(surface);
    cairo_scale(cairo, scale, scale);
    lb_set_colour(cairo, LB_PAPER);
    cairo_paint(cairo);
    lb_plot_draw(plot, cairo);
    LB_EACH (const LbLabel, label, plot->labels) {
        cairo_text_extents_t extents;
        cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                               label->bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
        cairo_set_font_size(cairo, label->size);
        cairo_text_extents(cairo, label->text, &extents);
        lb_set_colour(cairo, label->colour);
        cairo_move_to(cairo, label->x - extents.x_advance * label->align / 2, label->y);
        cairo_show_text(cairo, label->text);
    }
}

static cairo_status_t write_png(const LbPlot *plot, GString *out)
{
    enum { SCALE = 2 };
    g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)plot->width * SCALE, (int)plot->height * SCALE);
    paint(plot, surface, SCALE);
    return cairo_surface_write_to_png_stream(surface, lb_collect_bytes, out);
}

static cairo_status_t write_pdf(const LbPlot *plot, GString *out)
{
    g_autoptr(cairo_surface_t) surface =
        cairo_pdf_surface_create_for_stream(lb_collect_bytes, out, plot->width, plot->height);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, plot->trend->title);
    /* The build's date instead of the clock's keeps the bytes the same. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE,
                                   lb_date_instant(plot->to).text);
    paint(plot, surface, 1);
    cairo_surface_finish(surface);
    return cairo_surface_status(surface);
}

GBytes *lb_chart_file(const LbTrend *trend, const char *path, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autoptr(GString) out = g_string_new(NULL);
    bool written;
    if (g_str_has_suffix(lower, ".svg")) {
        written = lb_chart_write_svg(trend, out, error);
    } else if (g_str_has_suffix(lower, ".png") || g_str_has_suffix(lower, ".pdf")) {
        g_autoptr(LbPlot) plot = lb_plot_new(trend, LB_PLOT_ALONE);
        cairo_status_t status =
            g_str_has_suffix(lower, ".png") ? write_png(plot, out) : write_pdf(plot, out);
        written = status == CAIRO_STATUS_SUCCESS ||
                  lb_fail(error, "%s: cannot draw it: %s", path, cairo_status_to_string(status));
    } else {
        written = lb_fail(error, "%s: a chart's name must end in .svg, .png or .pdf", path);
    }
    return written ? g_string_free_to_bytes(g_steal_pointer(&out)) : NULL;
}
