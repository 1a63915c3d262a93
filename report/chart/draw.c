#include "report/chart/draw.h"

#include "core/base/date.h"

#include <math.h>

cairo_status_t lb_collect_bytes(void *text, const unsigned char *bytes, unsigned int size)
{
    g_string_append_len(text, (const char *)bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

void lb_set_colour(cairo_t *cairo, int colour)
{
    uint32_t rgb = lb_colours[colour].rgb;
    cairo_set_source_rgb(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
                         (rgb & 0xff) / 255.0);
}

static void stroke_line(cairo_t *cairo, double x1, double y1, double x2, double y2)
{
    cairo_move_to(cairo, x1, y1);
    cairo_line_to(cairo, x2, y2);
    cairo_stroke(cairo);
}

/* Past the palette, dashes tell series apart. */
static void use_series_pen(cairo_t *cairo, size_t index, double width)
{
    static const double dashes[][2] = {{0, 0}, {6, 5}, {0.5, 4}};
    size_t round = index / LB_SERIES_COLOURS % G_N_ELEMENTS(dashes);
    lb_set_colour(cairo, (int)(index % LB_SERIES_COLOURS));
    cairo_set_line_width(cairo, width);
    cairo_set_dash(cairo, dashes[round], round ? 2 : 0, 0);
}

static void draw_dot(cairo_t *cairo, double x, double y, double radius)
{
    /* A round-capped line of no length is a dot, in a tenth of an arc's bytes. */
    cairo_set_dash(cairo, NULL, 0, 0);
    cairo_set_line_width(cairo, radius * 2);
    stroke_line(cairo, x, y, x + 0.01, y);
}

static void draw_cross(cairo_t *cairo, double x, double y)
{
    cairo_set_dash(cairo, NULL, 0, 0);
    cairo_set_line_width(cairo, 1.75);
    stroke_line(cairo, x - 3.5, y - 3.5, x + 3.5, y + 3.5);
    stroke_line(cairo, x - 3.5, y + 3.5, x + 3.5, y - 3.5);
}

static void draw_mark(cairo_t *cairo, double x, double top, double bottom)
{
    lb_set_colour(cairo, LB_MUTED);
    cairo_set_line_width(cairo, 1);
    cairo_set_dash(cairo, (double[]){2, 4}, 2, 0);
    stroke_line(cairo, x, top, x, bottom);
    cairo_move_to(cairo, x - 4, top - 6);
    cairo_line_to(cairo, x + 4, top - 6);
    cairo_line_to(cairo, x, top);
    cairo_fill(cairo);
}

static int compare_gaps(const void *a, const void *b)
{
    return LB_ORDER(*(const int64_t *)a, *(const int64_t *)b);
}

/* Points further apart than this have a missing night between them. */
static int64_t longest_joined_gap(const GArray *points)
{
    g_autoptr(GArray) gaps = g_array_new(false, false, sizeof(int64_t));
    for (size_t i = 1; i < points->len; i++)
        g_array_append_vals(gaps,
                            &(int64_t){g_array_index(points, LbPoint, i).build->date -
                                       g_array_index(points, LbPoint, i - 1).build->date},
                            1);
    g_array_sort(gaps, compare_gaps);
    return MAX(gaps->len ? g_array_index(gaps, int64_t, (gaps->len - 1) / 2) : 0, LB_DAY) * 3 / 2;
}

/* Equal values lie side by side, so that no line hides another. `taken` counts those at each spot.
 */
static double *find_heights(const LbPlot *plot, const GArray *points, GHashTable *taken)
{
    static const double shifts[] = {0, -2.5, 2.5, -5, 5};
    double *heights = g_new(double, points->len + 1);
    for (size_t i = 0; i < points->len; i++) {
        const LbPoint *point = &g_array_index(points, LbPoint, i);
        heights[i] = lb_plot_y(plot, point->value);
        void *spot = GSIZE_TO_POINTER(point->build->position << 10 | (size_t)lround(heights[i]));
        size_t before = GPOINTER_TO_SIZE(g_hash_table_lookup(taken, spot));
        g_hash_table_insert(taken, spot, GSIZE_TO_POINTER(before + 1));
        heights[i] += shifts[before % G_N_ELEMENTS(shifts)];
    }
    return heights;
}

static void draw_series(const LbPlot *plot, cairo_t *cairo, size_t index, const double *heights)
{
    const GArray *points = ((LbSeries *)plot->trend->series->pdata[index])->points;
    const LbPoint *all = (const LbPoint *)(void *)points->data;
    int64_t longest = longest_joined_gap(points);
    bool crowded = points->len * 9 > plot->right - plot->left, spark = plot->style == LB_PLOT_SPARK;
    g_autofree bool *joined = g_new0(bool, points->len + 1);
    use_series_pen(cairo, index, crowded || spark ? 1.5 : 2);
    for (size_t i = 0; i < points->len; i++) {
        joined[i] = i && !all[i].doubtful && !all[i - 1].doubtful &&
                    all[i].build->date - all[i - 1].build->date <= longest;
        (joined[i] ? cairo_line_to : cairo_move_to)(cairo, lb_plot_x(plot, all[i].build->date),
                                                    heights[i]);
    }
    cairo_stroke(cairo);
    double radius = crowded ? 1.5 : 2.25;
    for (size_t i = 0; i < points->len; i++) {
        double x = lb_plot_x(plot, all[i].build->date), y = heights[i];
        bool last = i + 1 == points->len;
        if (all[i].doubtful || all[i].short_of_lanes)
            draw_cross(cairo, x, y);
        else if (last || (!joined[i] && !joined[i + 1]) || (!crowded && !spark))
            draw_dot(cairo, x, y, last ? 3.5 : radius);
    }
}

static void draw_keys(const LbPlot *plot, cairo_t *cairo)
{
    for (size_t i = 0; i < plot->keys->len / 2; i++) {
        double x = g_array_index(plot->keys, double, i * 2),
               y = g_array_index(plot->keys, double, i * 2 + 1);
        if (i < plot->trend->series->len) {
            use_series_pen(cairo, i, 3);
            stroke_line(cairo, x + 2, y, x + 20, y);
        } else if (i == plot->trend->series->len && plot->trend->marks->len) {
            draw_mark(cairo, x + 14, y - 1, y + 7);
        } else {
            lb_set_colour(cairo, LB_MUTED);
            draw_cross(cairo, x + 14, y);
        }
    }
}

void lb_plot_draw(const LbPlot *plot, cairo_t *cairo)
{
    cairo_set_line_width(cairo, 1);
    for (size_t i = 0; plot->value_ticks && i < plot->value_ticks->len; i++) {
        double y =
            floor(lb_plot_y(plot, g_array_index(plot->value_ticks, LbTick, i).position)) + 0.5;
        lb_set_colour(cairo, LB_GRID);
        stroke_line(cairo, plot->left, y, plot->right, y);
    }
    for (size_t i = 0; plot->date_ticks && i < plot->date_ticks->len; i++) {
        double x = lb_plot_x(plot, (int64_t)g_array_index(plot->date_ticks, LbTick, i).position);
        lb_set_colour(cairo, LB_MUTED);
        stroke_line(cairo, x, plot->bottom + 1, x, plot->bottom + 6);
    }
    LB_EACH (const LbMark, mark, plot->style == LB_PLOT_SPARK ? NULL : plot->trend->marks)
        draw_mark(cairo, lb_plot_x(plot, mark->date), plot->top, plot->bottom);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) heights = g_ptr_array_new_with_free_func(g_free);
    LB_EACH (const LbSeries, series, plot->trend->series)
        g_ptr_array_add(heights, find_heights(plot, series->points, taken));
    for (size_t i = heights->len; i-- > 0;)
        draw_series(plot, cairo, i, heights->pdata[i]);
    draw_keys(plot, cairo);
}
