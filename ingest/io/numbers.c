#include "ingest/io/numbers.h"

#include "core/base/text.h"

#include <math.h>

int64_t lb_count_parse(const char *text)
{
    int64_t count = text ? g_ascii_strtoll(text, NULL, 10) : 0;
    return CLAMP(count, 0, INT32_MAX);
}

static double unit_seconds(const char *unit)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"", 1},      {"s", 1},     {"sec", 1}, {"ms", 1e-3}, {"us", 1e-6},
                 {"µs", 1e-6}, {"ns", 1e-9}, {"m", 60},  {"min", 60},  {"h", 3600}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (lb_same(unit, units[i].name))
            return units[i].seconds;
    return -1;
}

double lb_seconds_parse(const char *text)
{
    static GRegex *grouped, *ambiguous;
    if (!lb_filled(text))
        return -1;
    char *end;
    double value = g_ascii_strtod(text, &end);
    if (!*end)
        return isfinite(value) ? value : -1;
    bool has_thousands =
        *end == ',' &&
        g_regex_match(lb_regex(&grouped, "^[1-9]\\d{0,2}(,\\d{3})+(\\.|,\\d{3})"), text, 0, NULL);
    if (g_regex_match(lb_regex(&ambiguous, "^[1-9]\\d{0,2},\\d{3}$"), text, 0, NULL))
        return -1;
    g_autofree char *plain = lb_text_replace(text, ",", has_thousands ? "" : ".");
    value = g_ascii_strtod(plain, &end);
    while (*end == ':')
        value = value * 60 + g_ascii_strtod(end + 1, &end);
    double unit = unit_seconds(g_strstrip(end));
    return end != plain && isfinite(value) && value >= 0 && unit > 0 ? value * unit : -1;
}

double lb_seconds_of_json(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value)
                                 : lb_seconds_parse(json_string_value(value));
}
