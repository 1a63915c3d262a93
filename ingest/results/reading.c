#include "ingest/results/reading.h"

#include "core/cause/excerpt.h"
#include "core/model/test_name.h"
#include "ingest/io/bounds.h"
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

/* The start and end of an output identify it, and count against the budget, whatever is kept. */
static void keep_log(LbReading *reading, LbClaim *claim, const char *output, size_t dropped,
                     const LbCauseFound *cause)
{
    bool over_budget = reading->packed_logs > LB_LOG_BUDGET;
    if (over_budget)
        lb_source_warn(reading->source,
                       "its failures' output passes %zu MiB packed; the rest keep %d bytes each",
                       LB_LOG_BUDGET / LB_MIB, LB_LONGEST_LOG_OVER_BUDGET);
    size_t bytes = over_budget ? LB_LONGEST_LOG_OVER_BUDGET : LB_LONGEST_LOG;
    g_autofree char *ends = lb_text_head_and_tail(output, bytes, dropped);
    lb_log_free(claim->log);
    claim->log = lb_log_new(ends);
    claim->identity = lb_keep(reading->source->strings, claim->log->digest);
    claim->has_long_output = true;
    reading->packed_logs += g_bytes_get_size(claim->log->packed);
    g_autofree char *kept = cause->line ? lb_cause_excerpt(output, cause, bytes, dropped) : NULL;
    if (kept && !lb_same(kept, ends)) {
        lb_log_free(claim->log);
        claim->log = lb_log_new(kept);
    }
}

static char *find_reason(const LbReading *reading, const LbCase *test, const char *output)
{
    if (lb_status_passed(test->status))
        return output ? lb_skip_line_of_pass(output, reading->config) : NULL;
    if (test->status == LB_UNSUPPORTED) {
        g_autofree char *message =
            test->reason && !is_plain(test->reason) ? visible(test->reason) : NULL;
        g_autofree char *line =
            lb_skip_line(message ? message : test->reason, output, reading->config);
        return line ? one_line(line) : NULL;
    }
    if (lb_filled(test->reason))
        return one_line(test->reason);
    return output ? one_line(output) : NULL;
}

static bool is_short_line(const char *output)
{
    size_t length = strcspn(output, "\t\r\n");
    return !output[length] && length <= LB_LONGEST_PRINTED_LINE && *output != ' ';
}

/* The runner's message, or an output that is no more than one. NULL if there is neither. */
static char *runners_words(const LbCase *test, const char *output)
{
    if (lb_filled(test->reason))
        return one_line(test->reason);
    if (output && test->status >= LB_UNSUPPORTED)
        return one_line(output);
    return output && is_short_line(output) ? g_strdup(output) : NULL;
}

/* GoogleTest writes each failure as an attribute, and again as text. */
static void drop_repeats(LbClaim *claim, const char *output, const LbStrings *messages)
{
    g_autoptr(GString) once = g_string_new(NULL);
    g_string_printf(once, "\n%s\n", output);
    guint dropped = 0;
    LB_EACH (const char, message, messages) {
        g_autofree char *plain = g_strchomp(visible(message));
        g_autofree char *lines = g_strconcat("\n", plain, "\n", NULL);
        g_autofree char *twice = g_strconcat(lines, lines + 1, NULL);
        g_autofree char *apart = g_strconcat(lines, lines, NULL);
        dropped +=
            g_string_replace(once, twice, lines, 1) || g_string_replace(once, apart, lines, 1);
    }
    if (!dropped)
        return;
    lb_log_free(claim->log);
    claim->log = lb_log_new(g_strchomp(once->str + 1));
}

/* Gives the claim its log and identity, and returns its reason. */
static char *read_output(LbReading *reading, const LbCase *test, const char *output, LbClaim *claim)
{
    bool passed = lb_status_passed(test->status);
    g_autofree char *words = passed ? NULL : runners_words(test, output);
    LbCauseFound cause = {0};
    if (lb_filled(output) && !passed && test->status < LB_UNSUPPORTED)
        cause = lb_cause_find(output, lb_filled(test->reason) ? words : NULL, reading->config);
    char *reason = cause.line ? cause.line : find_reason(reading, test, output);
    bool has_output = test->status != LB_PASS && lb_filled(output);
    if (has_output && !lb_same(output, passed ? reason : words)) {
        keep_log(reading, claim, output, test->dropped, &cause);
        if (test->repeats && reading->packed_logs <= LB_LOG_BUDGET &&
            strlen(output) <= LB_LONGEST_LOG)
            drop_repeats(claim, output, test->repeats);
    } else if (!passed && !lb_same(words, reason)) {
        claim->identity = lb_filled(words) ? lb_keep(reading->source->strings, words) : NULL;
        claim->log = has_output ? lb_log_new(output) : NULL;
    }
    return reason;
}

static bool is_cut_by_ctest(const char *output)
{
    return strstr(output, "test output was removed since it exceeds the threshold");
}

void lb_reading_add(LbReading *reading, const LbCase *test)
{
    g_autofree char *name = full_name(reading, test);
    g_autofree char *output = lb_filled(test->output) ? g_strchomp(visible(test->output)) : NULL;
    g_autofree char *metrics = json_object_size(test->metrics) ? lb_json_dump(test->metrics) : NULL;
    bool timed = test->seconds >= 0 && test->seconds < INT32_MAX / 1000;
    LbClaim claim = {.name = name,
                     .metrics = metrics,
                     .ms = timed ? (int32_t)lround(test->seconds * 1000) : -1,
                     .status = test->status};
    g_autofree char *reason = read_output(reading, test, output, &claim);
    claim.reason = reason;
    if (test->disabled && test->status == LB_UNSUPPORTED && !reason) {
        claim.reason = LB_DISABLED;
        /* The runner said nothing, and the file's digest goes by that. */
        claim.identity = claim.identity || claim.log ? claim.identity : "";
    }
    if (lb_status_passed(test->status) && output && is_cut_by_ctest(output))
        lb_signs_keep((LbSigns){.cut_passes = 1}, reading->source->facts);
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

void lb_reading_add_output(LbReading *reading, LbClaim *claim, const LbOutput *output)
{
    g_autofree char *text = g_strstrip(visible(output->text->str));
    if (!lb_status_failed(claim->status) || claim->has_long_output || !*text)
        return;
    LbCauseFound cause = lb_cause_find(text, claim->reason, reading->config);
    g_autofree char *line = cause.line;
    keep_log(reading, claim, text, output->dropped, &cause);
    claim->reason = lb_keep(reading->source->strings, line);
}
