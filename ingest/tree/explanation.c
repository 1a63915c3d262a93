#include "ingest/tree/explanation.h"

#include "core/base/text.h"

#include <stdlib.h>

enum { LONGEST_REASON = 240, FARTHEST = 12 };

void lb_directive_explain(LbDirective *directive, const char *comment, const LbConfig *config)
{
    if (!lb_filled(comment))
        return;
    g_autofree char *line = lb_text_line(comment);
    g_auto(GStrv) tracker = lb_regex_groups(lb_convention_pattern(config, "tracker"), line);
    g_autofree char *reason = lb_text_shorten(g_strstrip(line), LONGEST_REASON);
    if (tracker && g_utf8_validate(tracker[0], -1, NULL))
        directive->tracker = g_strdup(tracker[0]);
    if (!tracker || !lb_same(tracker[0], reason))
        directive->reason = g_steal_pointer(&reason);
}

static bool is_condition(const LbKeywords *keywords, const char *line)
{
    return lb_keyword_is_condition(lb_find_keyword(keywords, line, NULL));
}

/* A comment's words, unless it is a directive, a check, a banner or a licence. */
static char *prose_of(const LbKeywords *keywords, const char *line)
{
    static GRegex *comment, *machinery;
    g_auto(GStrv) parts = lb_regex_groups(
        lb_regex(&comment, "^\\s*(?://+|/?\\*+|#+ |;+|--|!)\\s*(.*?)[\\s*/]*$"), line);
    lb_regex(&machinery, "^[-=]{2}|^(?:CHECK|RUNx|REQ|[-\\w]*-(?:TRACKER|INTENDED))[-\\w]*:|SPDX|"
                         "Copyright|[Ll]icen[sc]e|clang-format");
    if (!parts || lb_find_keyword(keywords, line, NULL) ||
        g_regex_match(machinery, parts[1], 0, NULL))
        return NULL;
    return *parts[1] ? g_strdup(parts[1]) : NULL;
}

static void gather_prose(const LbKeywords *keywords, GString *prose, char **lines, int from,
                         int step)
{
    for (int i = from; i >= 0 && lines[i] && abs(i - from) < FARTHEST; i += step) {
        g_autofree char *words = prose_of(keywords, lines[i]);
        if (words)
            g_string_insert(g_string_insert_c(prose, step > 0 ? -1 : 0, ' '), step > 0 ? -1 : 0,
                            words);
        else if (prose->len || !is_condition(keywords, lines[i]))
            return;
    }
}

void lb_directive_find_explanation(LbDirective *directive, char **lines, const LbKeywords *keywords,
                                   const LbConfig *config)
{
    static GRegex *formal;
    int index = directive->line - 1, next = index + 1;
    /* Consecutive directives share one tracker. */
    while (lines[next] && next - index < FARTHEST && is_condition(keywords, lines[next]))
        next++;
    g_auto(GStrv) parts =
        lines[next] ? lb_regex_groups(lb_regex(&formal, "\\b(\\w+)-(TRACKER|INTENDED):\\s*(\\S.*)"),
                                      lines[next])
                    : NULL;
    if (parts && lb_same(parts[1], directive->keyword)) {
        lb_directive_explain(directive, parts[3], config);
        directive->intended = lb_same(parts[2], "INTENDED");
        return;
    }
    g_autoptr(GString) above = g_string_new(NULL);
    g_autoptr(GString) below = g_string_new(NULL);
    gather_prose(keywords, above, lines, index - 1, -1);
    gather_prose(keywords, below, lines, index + 1, 1);
    /* Past a blank line, only words that read like a reason count; the rest describe the test. */
    if (!above->len && !below->len && lines[next] &&
        !strpbrk(lines[next], "abcdefghijklmnopqrstuvwxyzRU")) {
        static GRegex *reason;
        gather_prose(keywords, below, lines, next + 1, 1);
        if (!lb_convention_finds(config, "tracker", below->str) &&
            !g_regex_match(lb_regex(&reason,
                                    "(?i)\\b(x?fail|unsupported|not (yet "
                                    ")?(supported|implemented)|disabl|bug|fixme|todo|hang)"),
                           below->str, 0, NULL))
            g_string_truncate(below, 0);
    }
    bool tracked_below = lb_convention_finds(config, "tracker", below->str) &&
                         !lb_convention_finds(config, "tracker", above->str);
    lb_directive_explain(directive, above->len && !tracked_below ? above->str : below->str, config);
}
