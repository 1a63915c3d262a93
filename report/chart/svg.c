/* cairo turns text into outlines, which cannot be searched, shaped or read aloud. So it draws only
 * the geometry here, and the labels are added as <text>. */
#include "report/chart/svg.h"

#include "report/chart/draw.h"
#include "report/template.h"

#include <cairo-svg.h>
#include <math.h>

static void append_colour(GString *out, const LbPlot *plot, int colour)
{
    if (plot->style == LB_PLOT_ALONE)
        g_string_append_printf(out, "#%06x", lb_colours[colour].rgb);
    else
        g_string_append_printf(out, "var(--%s)", lb_colours[colour].variable);
}

/* Returns what follows "rgb(0%,44.7%,69.8%)". */
static const char *translate_colour(GString *out, const LbPlot *plot, const char *at)
{
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        char *end;
        rgb = rgb << 8 |
              (uint32_t)lround(g_ascii_strtod(at + strcspn(at, "0123456789"), &end) * 2.55);
        at = end;
    }
    int colour = LB_COLOURS - 1;
    while (colour && lb_colours[colour].rgb != rgb)
        colour--;
    append_colour(out, plot, colour);
    return strchr(at, ')') + 1;
}

/* Only the paths are kept: cairo's wrapping has ids that would clash between charts in one page. */
static void append_geometry(GString *out, const LbPlot *plot)
{
    g_autoptr(GString) document = g_string_new(NULL);
    g_autoptr(cairo_surface_t) surface =
        cairo_svg_surface_create_for_stream(lb_collect_bytes, document, plot->width, plot->height);
    g_autoptr(cairo_t) cairo = cairo_create(surface);
    lb_plot_draw(plot, cairo);
    cairo_surface_finish(surface);
    for (const char *at = document->str; (at = strstr(at, "<path "));) {
        const char *end = strchr(at, '>') + 1;
        for (const char *colour; (colour = g_strstr_len(at, end - at, "rgb("));)
            at = translate_colour(g_string_append_len(out, at, colour - at), plot, colour);
        g_string_append_c(g_string_append_len(out, at, end - at), '\n');
        at = end;
    }
}

char *lb_plot_svg_elements(const LbPlot *plot)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    GString *out = g_string_new(NULL);
    append_geometry(out, plot);
    LB_EACH (const LbLabel, label, plot->labels) {
        g_string_append_printf(
            out, "<text x=\"%s\" y=\"%s\" font-size=\"%d\" text-anchor=\"%s\"%s style=\"fill:",
            lb_decimal(label->x, 1).text, lb_decimal(label->y, 1).text, (int)label->size,
            anchors[label->align], label->bold ? " font-weight=\"600\"" : "");
        append_colour(out, plot, label->colour);
        lb_append_escaped(g_string_append(out, "\">"), label->text);
        g_string_append(out, "</text>\n");
    }
    return g_string_free(out, false);
}
