#include "report/chart/ticks.h"

#include "core/base/date.h"
#include "core/base/text.h"

#include <math.h>

/* The first of 1, 2, 5 and 10 that reaches `ratio`. */
static int round_factor(double ratio)
{
    static const int factors[] = {1, 2, 5};
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++)
        if (ratio <= factors[i])
            return factors[i];
    return 10;
}

static LbPhrase value_text(double value, double step)
{
    if (step >= 1)
        return lb_number(llround(value));
    return lb_decimal(value, step >= 0.1 ? 1 : 2);
}

GArray *lb_value_ticks(double *low, double *high, const char *unit)
{
    enum { WANTED = 4 };
    /* A line needs no zero, and a fall of six in a thousand would not show beside one. */
    if (*low == *high || *low < *high * 0.5)
        *low = 0;
    /* A change of one test should not fill the whole height. */
    if (!*unit)
        *low = CLAMP(*high - WANTED, 0, *low);
    double span = *high > *low ? *high - *low : 1, magnitude = pow(10, floor(log10(span / WANTED)));
    double step = magnitude * round_factor(span / WANTED / magnitude);
    step = MAX(step, *unit ? 0.01 : 1);
    *low = floor(*low / step) * step;
    *high = MAX(ceil(*high / step - 1e-9) * step, *low + step);
    GArray *ticks = g_array_new(false, false, sizeof(LbTick));
    for (int i = 0; *low + i * step < *high + step / 2; i++) {
        LbTick tick = {.position = *low + i * step};
        g_snprintf(tick.text, sizeof tick.text, "%s%s", value_text(tick.position, step).text, unit);
        g_array_append_val(ticks, tick);
    }
    return ticks;
}

static void add_date_tick(GArray *ticks, int64_t time, int64_t step)
{
    static const char months[][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                     "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time);
    const char *month = months[g_date_time_get_month(date) - 1];
    LbTick tick = {.position = (double)time};
    if (step > 20 * LB_DAY)
        g_snprintf(tick.text, sizeof tick.text, "%s %d", month, g_date_time_get_year(date));
    else if (time % LB_DAY)
        g_snprintf(tick.text, sizeof tick.text, "%02d:%02d", g_date_time_get_hour(date),
                   g_date_time_get_minute(date));
    else
        g_snprintf(tick.text, sizeof tick.text, "%s %d", month, g_date_time_get_day_of_month(date));
    g_array_append_val(ticks, tick);
}

GArray *lb_date_ticks(int64_t from, int64_t to, int most)
{
    static const int hours[] = {1, 3, 6, 12, 24, 2 * 24, 4 * 24, 7 * 24, 14 * 24};
    static const int months[] = {1, 2, 3, 6, 12, 24, 60, 120, 1200, 12000};
    const int64_t first_monday = 4 * LB_DAY, month = 30 * LB_DAY;
    GArray *ticks = g_array_new(false, false, sizeof(LbTick));
    for (size_t i = 0; i < G_N_ELEMENTS(hours); i++) {
        int64_t step = hours[i] * LB_HOUR;
        if ((to - from) / step >= most || (step < LB_DAY && to - from >= LB_DAY))
            continue;
        for (int64_t time = (from - first_monday) / step * step + first_monday; time <= to;
             time += step)
            if (time >= from)
                add_date_tick(ticks, time, step);
        return ticks;
    }
    size_t chosen = 0;
    while (chosen + 1 < G_N_ELEMENTS(months) && (to - from) / (months[chosen] * month) >= most)
        chosen++;
    for (int index = 1970 * 12 / months[chosen] * months[chosen]; index < 10000 * 12;
         index += months[chosen]) {
        g_autoptr(GDateTime) date = g_date_time_new_utc(index / 12, index % 12 + 1, 1, 0, 0, 0);
        if (g_date_time_to_unix(date) > to)
            break;
        if (g_date_time_to_unix(date) >= from)
            add_date_tick(ticks, g_date_time_to_unix(date), month);
    }
    return ticks;
}
