#include "ingest/results/reading.h"

#include "core/model/test_name.h"
#include "ingest/io/bounds.h"
#include "ingest/results/lit_gtest.h"
#include "ingest/results/output.h"

#include "ingest/results/skip_line.h"
#include <math.h>

static char *visible(const char *text)
{
    GString *copy = g_string_new(NULL);
    lb_text_append_visible(copy, text, strlen(text), "\\");
    lb_text_strip_colour(copy->str);
    return g_string_free(copy, false);
}

static bool is_plain(const char *text)
{
    const char *at = text;
    while (*at >= 0x20 && *at < 0x7f)
        at++;
    return !*at && at - text <= LB_LONGEST_NAME;
}

static char *full_name(LbReading *reading, const LbCase *test)
{
    g_autofree char *placeholder = NULL;
    if (!lb_filled(test->name)) {
        placeholder = g_strdup_printf(LB_UNNAMED_CASE "%zu)", ++reading->nameless);
        lb_source_warn(reading->source, "a case has no name; it is kept as '(unnamed case N)'");
    }
    const char *own = placeholder ? placeholder : test->name;
    g_autofree char *name =
        lb_filled(test->group) ? g_strconcat(test->group, " :: ", own, NULL) : g_strdup(own);
    if (is_plain(name))
        return g_steal_pointer(&name);
    g_autofree char *line = lb_text_line(name);
    if (strlen(line) <= LB_LONGEST_NAME)
        return g_steal_pointer(&line);
    g_autofree char *start = lb_text_shorten(line, LB_LONGEST_NAME - 16);
    return g_strdup_printf("%s%08x", start, g_str_hash(line));
}

static char *one_line(const char *text)
{
    if (is_plain(text) && strlen(text) <= LB_LONGEST_REASON)
        return g_strstrip(g_strdup(text));
    g_autofree char *start = lb_text_shorten(text, LB_LONGEST_REASON);
    g_autofree char *plain = visible(start);
    return g_strstrip(lb_text_line(plain));
}

static LbLog *keep_log(LbReading *reading, const char *output, size_t dropped)
{
    bool over_budget = reading->packed_logs > LB_LOG_BUDGET;
    if (over_budget)
        lb_source_warn(reading->source,
                       "its failures' output passes %zu MiB packed; the rest keep %d bytes each",
                       LB_LOG_BUDGET / LB_MIB, LB_LONGEST_LOG_OVER_BUDGET);
    g_autofree char *kept = lb_text_head_and_tail(
        output, over_budget ? LB_LONGEST_LOG_OVER_BUDGET : LB_LONGEST_LOG, dropped);
    LbLog *log = lb_log_new(kept);
    reading->packed_logs += g_bytes_get_size(log->packed);
    return log;
}

static char *find_reason(const LbReading *reading, const LbCase *test, const char *output)
{
    if (lb_status_passed(test->status))
        return output ? lb_output_skip_line(output, reading->config) : NULL;
    if (test->status == LB_UNSUPPORTED) {
        g_autofree char *message =
            test->reason && !is_plain(test->reason) ? visible(test->reason) : NULL;
        g_autofree char *line =
            lb_skip_line(message ? message : test->reason, output, reading->config);
        return line ? one_line(line) : NULL;
    }
    if (lb_filled(test->reason))
        return one_line(test->reason);
    if (!output)
        return NULL;
    return test->status >= LB_UNSUPPORTED ? one_line(output) : lb_output_error_line(output);
}

void lb_reading_add(LbReading *reading, const LbCase *test)
{
    g_autofree char *name = full_name(reading, test);
    g_autofree char *output = lb_filled(test->output) ? g_strchomp(visible(test->output)) : NULL;
    g_autofree char *reason = find_reason(reading, test, output);
    g_autofree char *metrics = json_object_size(test->metrics) ? lb_json_dump(test->metrics) : NULL;
    bool timed = test->seconds >= 0 && test->seconds < INT32_MAX / 1000;
    LbClaim claim = {
        name,         reason, metrics, NULL, timed ? (int32_t)lround(test->seconds * 1000) : -1,
        test->status, 0};
    if (test->status != LB_PASS && lb_filled(output) && !lb_same(output, reason))
        claim.log = keep_log(reading, output, test->dropped);
    if (lb_status_failed(test->status) && lb_lit_gtest_left_no_report(output))
        lb_lit_gtest_doubt_cases(reading->source, name);
    claim.position = reading->source->claims->len;
    lb_source_add(reading->source, claim);
}

void lb_reading_add_coded(LbReading *reading, LbCase test, const char *code)
{
    g_autofree char *reason = NULL;
    test.status = lb_status_parse(code);
    if (!test.status) {
        test.status = LB_UNRESOLVED;
        test.reason = reason = g_strdup_printf("the runner reported '%s'", code);
        lb_source_warn(reading->source, "%s, which counts as UNRESOLVED", reason);
    }
    lb_reading_add(reading, &test);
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
    return end != plain && isfinite(value) && value >= 0 && unit_seconds(g_strstrip(end)) > 0
               ? value * unit_seconds(end)
               : -1;
}

double lb_seconds_of_json(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value)
                                 : lb_seconds_parse(json_string_value(value));
}

void lb_output_append(LbOutput *output, const char *text, size_t length)
{
    const size_t kept = 4 * LB_MIB;
    if (!output->text)
        output->text = g_string_new(NULL);
    GString *all = g_string_append_len(output->text, text, (gssize)length);
    if (all->len < 4 * kept)
        return;
    const char *from = g_utf8_find_next_char(all->str + kept, NULL);
    const char *to = g_utf8_find_next_char(all->str + all->len - kept, NULL);
    output->dropped += (size_t)(to - from);
    g_string_erase(all, from - all->str, to - from);
}

void lb_output_append_line(LbOutput *output, const char *line)
{
    lb_output_append(output, line, strlen(line));
    lb_output_append(output, "\n", 1);
}

const char *lb_output_text(const LbOutput *output)
{
    return output->text ? output->text->str : NULL;
}

void lb_output_clear(LbOutput *output)
{
    if (output->text)
        g_string_free(output->text, true);
    *output = (LbOutput){0};
}

void lb_reading_add_output(LbReading *reading, LbClaim *claim, const LbOutput *output)
{
    g_autofree char *text = g_strstrip(visible(output->text->str));
    if (lb_status_failed(claim->status) && !claim->log && *text)
        claim->log = keep_log(reading, text, output->dropped);
}
