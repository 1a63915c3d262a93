#include "core/config/setting_type.h"

#include "core/base/date.h"

static bool read_flag(const char *text, double *value, GError **error)
{
    static const char *const yes[] = {"true", "yes", "on", "1", NULL};
    static const char *const no[] = {"false", "no", "off", "0", NULL};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (!g_strv_contains(yes, lower) && !g_strv_contains(no, lower))
        return lb_fail(error, "'%s' is not true or false", text);
    *value = g_strv_contains(yes, lower);
    return true;
}

static bool read_count(const char *text, double *value, GError **error)
{
    static GRegex *count;
    if (!g_regex_match(lb_regex(&count, "^(\\d{1,9}|\\d{1,3}(,\\d{3}){1,2})$"), text, 0, NULL))
        return lb_fail(error, "'%s' is not a whole number", text);
    g_autofree char *digits = lb_text_replace(text, ",", "");
    *value = g_ascii_strtod(digits, NULL);
    return true;
}

/* With a point or a comma. */
static double decimal(const char *text)
{
    g_autofree char *pointed = g_strdelimit(g_strdup(text), ",", '.');
    return g_ascii_strtod(pointed, NULL);
}

static bool read_number(const char *text, double *value, GError **error)
{
    static GRegex *number;
    if (!g_regex_match(lb_regex(&number, "^\\d{1,9}(\\.\\d+|,\\d\\d?)?$"), text, 0, NULL))
        return lb_fail(error, "'%s' is not a number such as 2 or 1.5", text);
    *value = decimal(text);
    return true;
}

static bool read_percent(const char *text, double *value, GError **error)
{
    static GRegex *percent;
    *value = decimal(text);
    if (!g_regex_match(lb_regex(&percent, "^\\d+([.,]\\d+)? ?%?$"), text, 0, NULL) || *value > 100)
        return lb_fail(error, "'%s' is not a percentage", text);
    if (*value > 0 && *value <= 1 && !strchr(text, '%'))
        return lb_fail(error, "'%s' is ambiguous: write a percentage with its %% sign", text);
    return true;
}

static bool read_duration(const char *text, double *value, GError **error)
{
    int64_t seconds;
    if (!lb_duration_parse(text, &seconds))
        return lb_fail(error, "'%s' is not a duration such as 12h, 7d or 2w", text);
    *value = (double)seconds;
    return true;
}

static bool read_date(const char *text, double *value, GError **error)
{
    int64_t time;
    if (!lb_date_parse(text, &time, error))
        return false;
    *value = (double)time;
    return true;
}

static bool is_pattern(const char *text, GError **error)
{
    g_autoptr(GRegex) regex = g_regex_new(text, LB_REGEX_FLAGS, 0, error);
    return regex != NULL;
}

bool lb_setting_type_read(LbSettingType type, const char *text, double *value, GError **error)
{
    switch (type) {
    case LB_TYPE_FLAG:
        return read_flag(text, value, error);
    case LB_TYPE_COUNT:
        return read_count(text, value, error);
    case LB_TYPE_NUMBER:
        return read_number(text, value, error);
    case LB_TYPE_PERCENT:
        return read_percent(text, value, error);
    case LB_TYPE_DURATION:
        return read_duration(text, value, error);
    case LB_TYPE_DATE:
        return read_date(text, value, error);
    case LB_TYPE_PATTERN:
        return is_pattern(text, error);
    default:
        return true;
    }
}
