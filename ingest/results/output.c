#include "ingest/results/output.h"

#include "core/base/text.h"

enum { LONGEST_LINE = 300 };

typedef struct {
    const char *at;
    bool boxed;       /* lit's own shell puts program text behind "# | " */
    int script_rules; /* older lit, and its GoogleTest format, list the commands between two "--" */
    char line[LONGEST_LINE + 1];
} ProgramLines;

static ProgramLines program_lines(const char *output)
{
    return (ProgramLines){.at = output, .boxed = strstr(output, "\n# executed command: ") != NULL};
}

static bool is_framing(ProgramLines *lines, const char *line)
{
    static const char *const openings[] = {"Exit Code: ",
                                           "Command Output (",
                                           "+ ",
                                           "++ ",
                                           "$ \"",
                                           "# command ",
                                           "RUN: at line",
                                           "# RUN: at line",
                                           "# note: ",
                                           "# error: command ",
                                           "error: command failed",
                                           "note: command had no",
                                           "shard JSON output does not exist",
                                           NULL};
    if (lb_same(line, "Script:") || lb_same(line, "Script(shard):"))
        lines->script_rules = 2;
    else if (g_str_has_prefix(line, "Exit Code: "))
        lines->script_rules = 0;
    else if (lines->script_rules && lb_same(line, "--"))
        lines->script_rules--;
    LB_EACH_STRING (opening, openings)
        if (*line == *opening && lb_text_after(line, opening))
            return true;
    return lines->script_rules || lb_same(line, "--") || strstr(line, "RUN: at line ");
}

static const char *next_line(ProgramLines *lines)
{
    while (*lines->at) {
        const char *start = lines->boxed ? lb_text_after(lines->at, "# | ") : lines->at;
        const char *end = strchrnul(lines->at, '\n');
        lines->at = *end ? end + 1 : end;
        if (!start)
            continue;
        size_t length = MIN((size_t)(end - start), LONGEST_LINE);
        while (length && (start[length] & 0xc0) == 0x80)
            length--;
        memcpy(lines->line, start, length);
        lines->line[length] = '\0';
        if ((lines->boxed || !is_framing(lines, g_strchomp(lines->line))) &&
            *g_strstrip(lines->line))
            return lines->line;
    }
    return NULL;
}

char *lb_output_skip_line(const char *output, const LbConfig *config)
{
    g_autofree char *partial = NULL;
    ProgramLines lines = program_lines(output);
    for (const char *line; (line = next_line(&lines));) {
        if (!lb_convention_finds(config, "skip", line) ||
            lb_convention_finds(config, "not-skip", line))
            continue;
        if (!lb_convention_finds(config, "partial-skip", line))
            return lb_text_line(line);
        if (!partial)
            partial = lb_text_line(line);
    }
    return g_steal_pointer(&partial);
}

char *lb_output_error_line(const char *output)
{
    static GRegex *sure, *likely;
    const char *timeout = strstr(output, "\nTimeout: Reached timeout");
    if (timeout)
        return g_strndup(timeout + 1,
                         MIN(strcspn(timeout + 1, "\r\n"), strlen("Timeout: Reached timeout")));
    lb_regex(&sure, "what\\(\\):|\\berror: |Assertion .* failed|Segmentation fault|Sanitizer: ");
    lb_regex(&likely, "(?i)error|fail|exception|abort|mismatch|expected|wrong|incorrect|panick");
    g_autofree char *best = NULL;
    bool best_is_likely = false;
    ProgramLines lines = program_lines(output);
    for (const char *line; (line = next_line(&lines));) {
        if (g_regex_match(sure, line, 0, NULL))
            return lb_text_line(line);
        if (best_is_likely)
            continue;
        /* A heading such as "FAILED:" or "a.cc:4: Failure" says less than what follows it. */
        best_is_likely = g_regex_match(likely, line, 0, NULL) && strchr(line, ' ') &&
                         !g_str_has_suffix(line, ": Failure");
        g_free(best);
        best = lb_text_line(line);
    }
    if (best)
        return g_steal_pointer(&best);
    g_autofree char *first = g_strndup(output, strcspn(output, "\r\n"));
    return lb_text_shorten(first, LONGEST_LINE);
}
