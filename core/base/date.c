#include "core/base/date.h"

#include <stdlib.h>
#include <time.h>

#define CLOCK "(?:(\\d{1,2})[:-]?(\\d\\d)(?:[:-]?(\\d\\d)(?:[.,]\\d+)?)?)"
#define ZONE "\\s*(?:Z|UTC|GMT)?(?:([-+])(\\d\\d):?(\\d\\d)?)?$"
#define WEEKDAY "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\s+)?"

/* Each spelling, with the group that holds each part. Zone groups come last. */
static const struct {
    const char *pattern;
    int year, month, day, clock;
} spellings[] = {
    {"(?i)^(\\d{4})[-/._](\\d\\d?)[-/._](\\d\\d?)(?:[T _-]+" CLOCK ")?" ZONE, 1, 2, 3, 4},
    {"(?i)^((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:[T _-]?" CLOCK ")?" ZONE, 1, 2, 3, 4},
    {"(?i)^" WEEKDAY "(\\d\\d?)[ -]([a-z]{3,9})[ ,-]+(\\d{4})(?:\\s+" CLOCK ")?" ZONE, 3, 2, 1, 4},
    {"(?i)^" WEEKDAY "([a-z]{3,9})\\s+(\\d\\d?),?\\s+(\\d{4})(?:\\s+" CLOCK ")?" ZONE, 3, 1, 2, 4},
    {"(?i)^" WEEKDAY "([a-z]{3})\\s+(\\d\\d?)\\s+" CLOCK "\\s+(?:UTC |GMT )?(\\d{4})" ZONE, 6, 1, 2,
     3},
    {"(?i)^(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4})(?:[T ]+" CLOCK ")?" ZONE, 3, 2, 1, 4},
};
/* The spelling in which the day and the month are numbers, in either order. */
enum { YEAR_LAST = G_N_ELEMENTS(spellings) - 1 };

static int number(const char *text)
{
    return (int)g_ascii_strtoll(text, NULL, 10);
}

static int month_number(const char *text)
{
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    for (int i = 0; i < 12; i++)
        if (g_ascii_strncasecmp(text, months[i], strlen(text)) == 0)
            return i + 1;
    return number(text);
}

static bool assemble(size_t spelling, char **groups, int64_t *time, GError **error)
{
    int month = month_number(groups[spellings[spelling].month]);
    int day = number(groups[spellings[spelling].day]);
    if (spelling == YEAR_LAST && day <= 12 && month <= 12 && day != month)
        return lb_fail(error,
                       "the date '%s' is ambiguous: day or month first? Write it as YYYY-MM-DD",
                       groups[0]);
    if (spelling == YEAR_LAST && month > 12) {
        int second = month;
        month = day;
        day = second;
    }
    char **clock = groups + spellings[spelling].clock;
    char **zone = groups + g_strv_length(groups) - 3;
    g_autoptr(GDateTime) date =
        g_date_time_new_utc(number(groups[spellings[spelling].year]), month, day, number(clock[0]),
                            number(clock[1]), number(clock[2]));
    if (!date || g_date_time_get_year(date) < 1970)
        return lb_fail(error, "'%s' is not a date in the calendar from 1970 on", groups[0]);
    int64_t offset = number(zone[1]) * LB_HOUR + number(zone[2]) * INT64_C(60);
    *time = g_date_time_to_unix(date) + (*zone[0] == '-' ? offset : -offset);
    return true;
}

bool lb_date_parse(const char *text, int64_t *time, GError **error)
{
    static GRegex *compiled[G_N_ELEMENTS(spellings)], *epoch;
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_auto(GStrv) groups =
            lb_regex_groups(lb_regex(&compiled[i], spellings[i].pattern), trimmed);
        if (groups)
            return assemble(i, groups, time, error);
    }
    /* A bare number is a job id more often than a time, so git's raw form needs its @ or zone. */
    g_auto(GStrv) raw = lb_regex_groups(
        lb_regex(&epoch, "^(?|@(\\d{1,10})(?: [-+]\\d{4})?|(\\d{9,10}) [-+]\\d{4})$"), trimmed);
    if (!raw)
        return lb_fail(error, "'%s' is not a date; write it as YYYY-MM-DD, or @SECONDS since 1970",
                       text);
    *time = g_ascii_strtoll(raw[1], NULL, 10);
    return true;
}

bool lb_date_of_name(const char *name, int64_t *time)
{
    static GRegex *shape;
    lb_regex(&shape, "^(\\d{4}([-/_]\\d\\d?[-/_]\\d|\\.?\\d\\d\\.?\\d\\d)|"
                     "\\d\\d[-/.]\\d\\d[-/.]\\d{4})");
    return name && g_regex_match(shape, name, 0, NULL) && lb_date_parse(name, time, NULL);
}

bool lb_duration_parse(const char *text, int64_t *seconds)
{
    static GRegex *pattern;
    g_auto(GStrv) groups = lb_regex_groups(
        lb_regex(&pattern,
                 "(?i)^\\s*(\\d{1,6}(?:\\.\\d+)?)\\s*(h|hours?|d|days?|w|weeks?|y|years?)\\s*$"),
        text);
    if (!groups)
        return false;
    static const int hours_in[] = {['h'] = 1, ['d'] = 24, ['w'] = 7 * 24, ['y'] = 365 * 24};
    int hours = hours_in[(unsigned char)g_ascii_tolower(*groups[2])];
    *seconds = (int64_t)(g_ascii_strtod(groups[1], NULL) * hours * LB_HOUR);
    return true;
}

static struct tm calendar(int64_t time)
{
    struct tm parts = {0};
    gmtime_r(&(time_t){time}, &parts);
    return parts;
}

LbPhrase lb_date_instant(int64_t time)
{
    LbPhrase phrase = {{0}};
    struct tm parts = calendar(time);
    (void)strftime(phrase.text, sizeof phrase.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return phrase;
}

LbPhrase lb_date_day(int64_t time)
{
    LbPhrase phrase = lb_date_instant(time);
    *strchrnul(phrase.text, 'T') = '\0';
    return phrase;
}

LbPhrase lb_duration_text(int64_t seconds)
{
    if (seconds < LB_DAY - LB_HOUR)
        return lb_count((seconds + LB_HOUR / 2) / LB_HOUR, "hour");
    return lb_count((seconds + LB_DAY / 2) / LB_DAY, "day");
}

bool lb_date_is_weekend(int64_t time)
{
    int weekday = calendar(time).tm_wday;
    return weekday == 0 || weekday == 6;
}

int64_t lb_date_now(void)
{
    return g_get_real_time() / G_USEC_PER_SEC;
}

bool lb_date_is_future(int64_t time, int64_t now)
{
    return time > now + 2 * LB_DAY;
}
