#include "core/cause/excerpt.h"

#include "core/base/text.h"

#include <stdlib.h>

typedef struct {
    size_t from, to;
} Span;

static int compare_spans(const void *a, const void *b)
{
    return LB_ORDER(((const Span *)a)->from, ((const Span *)b)->from);
}

/* The start of the first line in [from, limit], else of the character at `from`. */
static size_t clean_start(const char *text, size_t from, size_t limit)
{
    const char *newline = from ? memchr(text + from - 1, '\n', limit - from + 1) : NULL;
    if (newline)
        return (size_t)(newline - text) + 1;
    return lb_text_character_start(text, from);
}

static Span span_around(const char *output, size_t length, const char *at, size_t before,
                        size_t after)
{
    if (!at)
        return (Span){0, 0};
    size_t offset = (size_t)(at - output);
    return (Span){clean_start(output, offset - MIN(offset, before), offset),
                  lb_text_character_start(output, MIN(offset + after, length))};
}

static bool is_at_an_end(Span span, size_t length, size_t half)
{
    return span.to <= half || span.from >= length - half;
}

char *lb_cause_excerpt(const char *output, const LbCauseFound *cause, size_t bytes, size_t dropped)
{
    size_t length = strlen(output);
    if (length <= bytes)
        return g_strdup(output);
    Span step = span_around(output, length, cause->step, 0, bytes / 8);
    Span lines = span_around(output, length, cause->at, bytes / 8, bytes / 4);
    if (is_at_an_end(step, length, bytes / 2) && is_at_an_end(lines, length, bytes / 2))
        return lb_text_head_and_tail(output, bytes, dropped);
    Span spans[] = {span_around(output, length, output, 0, bytes / 4), step, lines,
                    span_around(output, length, output + length - 1, bytes / 4, 1)};
    qsort(spans, G_N_ELEMENTS(spans), sizeof *spans, compare_spans);
    GString *kept = g_string_new(NULL);
    size_t done = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(spans); i++) {
        if (spans[i].from > done) {
            lb_text_append_gap(kept, spans[i].from - done + dropped);
            dropped = 0;
            done = spans[i].from;
        }
        if (spans[i].to > done) {
            g_string_append_len(kept, output + done, (gssize)(spans[i].to - done));
            done = spans[i].to;
        }
    }
    return g_string_free(kept, false);
}

char *lb_cause_shorten(const char *output, size_t bytes, const LbConfig *config)
{
    if (strlen(output) <= bytes)
        return g_strdup(output);
    LbCauseFound cause = lb_cause_find(output, NULL, config);
    g_clear_pointer(&cause.line, g_free);
    return lb_cause_excerpt(output, &cause, bytes, 0);
}

size_t lb_cause_line_number(const char *output, const LbConfig *config)
{
    LbCauseFound cause = lb_cause_find(output, NULL, config);
    g_free(cause.line);
    size_t number = !cause.at;
    for (const char *at = output; *at && at != cause.at; at++)
        number += *at == '\n';
    return number;
}
