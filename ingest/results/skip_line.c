#include "ingest/results/skip_line.h"

#include "core/base/text.h"
#include "core/cause/output_lines.h"
#include "core/model/skip_reason.h"
#include "ingest/io/bounds.h"

/* A runner ends a test when it skips, so the reason is near the end of its output. */
enum { SEARCHED_BYTES = 16 * 1024, MOST_PLAIN_LINES = 2 };

typedef enum { NOTHING, PLAIN, GIVES_CAUSE, AFTER_MARK, NAMES_FEATURE } Rank;

typedef struct {
    char *line;
    Rank rank;
    size_t lines; /* that are not stock */
} Choice;

static Rank rank_of(const char *line, bool after_mark, const LbConfig *config)
{
    if (after_mark)
        return AFTER_MARK;
    if (!lb_convention_finds(config, "skip-cause", line))
        return PLAIN;
    return lb_convention_finds(config, "extension", line) ? NAMES_FEATURE : GIVES_CAUSE;
}

static bool is_unfinished(const char *line)
{
    static GRegex *ending;
    return g_regex_match(
        lb_regex(&ending, "(?i)(?::|\\b(?:needs?|requires?|because|(?:not|n't) support))$"), line,
        0, NULL);
}

static Choice choose(const char *text, const LbConfig *config)
{
    static GRegex *mark;
    size_t length = strlen(text);
    g_autofree char *copy = g_strdup(
        length > SEARCHED_BYTES ? g_utf8_find_next_char(text + length - SEARCHED_BYTES, NULL)
                                : text);
    Choice choice = {0};
    bool after_mark = false, goes_on = false;
    char *cursor = copy;
    for (char *line; (line = lb_text_next_line(&cursor));) {
        line = g_strstrip(line + strspn(line, "#| \t"));
        if (lb_convention_finds(config, "stock-skip", line)) {
            after_mark |= g_regex_match(
                lb_regex(&mark, "^(\\S+[:(]\\d+\\)?: )?(Skipped|SKIPPED):?$"), line, 0, NULL);
            goes_on = false;
            continue;
        }
        if (goes_on) {
            g_autofree char *start = choice.line;
            g_autofree char *whole = g_strconcat(start, " ", line, NULL);
            choice.line = lb_text_shorten(whole, LB_LONGEST_REASON);
            goes_on = false;
            continue;
        }
        Rank rank = rank_of(line, after_mark, config);
        after_mark = false;
        choice.lines++;
        if (rank > choice.rank) {
            g_free(choice.line);
            choice.line = lb_text_shorten(line, LB_LONGEST_REASON);
            choice.rank = rank;
            goes_on = rank != PLAIN && is_unfinished(line);
        }
    }
    return choice;
}

/* lit's own wordings are read again later, so they stay as they are. */
static bool is_lits(const char *text)
{
    return lb_filled(text) && (lb_skip_reason_read(text, NULL) != LB_SKIP_OWN_WORDS ||
                               lb_same(text, "Test is unsupported"));
}

char *lb_skip_line(const char *message, const char *output, const LbConfig *config)
{
    const char *first = lb_filled(message) ? message : output;
    if (is_lits(first))
        return g_strdup(first);
    Choice choice = choose(message ? message : "", config);
    if (choice.line || !output)
        return choice.line;
    choice = choose(output, config);
    if (choice.rank == PLAIN && choice.lines > MOST_PLAIN_LINES)
        g_clear_pointer(&choice.line, g_free);
    return choice.line;
}

char *lb_skip_line_of_pass(const char *output, const LbConfig *config)
{
    g_autofree char *partial = NULL;
    LbOutputLines lines;
    lb_output_lines_start(&lines, output, LB_LONGEST_PRINTED_LINE);
    while (lb_output_lines_next(&lines)) {
        const char *line = lines.text;
        if (lines.kind != LB_LINE_PRINTED || !lb_convention_finds(config, "skip", line) ||
            lb_convention_finds(config, "not-skip", line))
            continue;
        if (!lb_convention_finds(config, "partial-skip", line))
            return lb_text_line(line);
        if (!partial)
            partial = lb_text_line(line);
    }
    return g_steal_pointer(&partial);
}
