#include "ingest/results/tap_line.h"

#include "core/base/text.h"
#include "ingest/io/numbers.h"

/* Short, since each of its subtests repeats it. */
static char *name_of(const char *text)
{
    enum { LONGEST = 400 };
    g_autofree char *unescaped = lb_text_replace(text, "\\#", "#");
    return lb_text_shorten(g_strstrip(unescaped), LONGEST);
}

#define DIRECTIVE "skip|todo\\b|xfail\\b|timeout\\b|error\\b"

/* The "#" of a directive, else of any comment, or NULL. "case #2" is a name. */
static char *find_comment(char *text)
{
    static GRegex *directive, *comment;
    const GRegex *marks[] = {lb_regex(&directive, "(?i)(?<![^ \\t])#\\s*+(?:" DIRECTIVE ")"),
                             lb_regex(&comment, "(?<![^ \\t])#(?!\\d)")};
    for (size_t i = 0; i < G_N_ELEMENTS(marks) && strchr(text, '#'); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        int start;
        if (g_regex_match(marks[i], text, 0, &match) &&
            g_match_info_fetch_pos(match, 0, &start, NULL))
            return text + start;
    }
    return NULL;
}

/* `comment` follows a result's "#". */
static void read_directive(LbTapLine *line, const char *comment)
{
    static GRegex *directive;
    g_auto(GStrv) groups = lb_regex_groups(
        lb_regex(&directive, "(?i)^\\s*(" DIRECTIVE ")?(?(1)\\w*:?)\\s*(.*)"), comment);
    g_autofree char *word = g_ascii_strdown(groups[1], -1);
    bool failed = line->status == LB_FAIL;
    if (lb_same(word, "skip") || lb_text_after(comment, " TODO & SKIP"))
        line->status = LB_UNSUPPORTED;
    else if (lb_same(word, "xfail") || (failed && lb_same(word, "todo")))
        line->status = LB_XFAIL;
    else if (failed && lb_same(word, "timeout"))
        line->status = LB_TIMEOUT;
    else if (failed && lb_same(word, "error"))
        line->status = LB_UNRESOLVED;
    /* An exit status or a time says less than the test's output. */
    if (*word)
        line->reason = g_strstrip(g_strdup(lb_status_failed(line->status) ? comment : groups[2]));
}

/* Bats' --timing adds it to each name. Unlike most others, Bats puts no dash before one. */
static void drop_time(char *name)
{
    static GRegex *time;
    char *start = g_strrstr(name, " in ");
    if (start && g_regex_match(lb_regex(&time, "^ in \\d+(?:ms|sec)\\s*$"), start, 0, NULL))
        *start = '\0';
}

static void read_result(LbTapLine *line, char **groups)
{
    line->kind = LB_TAP_RESULT;
    line->status = *groups[1] ? LB_FAIL : LB_PASS;
    line->number = *groups[2] ? lb_count_parse(groups[2]) : -1;
    char *text = groups[4], *mark = find_comment(text);
    if (mark) {
        *mark = '\0';
        read_directive(line, mark + 1);
    }
    if (!*groups[3])
        drop_time(text);
    line->name = name_of(text);
}

static void read_comment(LbTapLine *line, const char *text)
{
    const char *subtest = lb_text_after(text, "# Subtest:");
    line->is_kernel = lb_text_after(text, "# selftests: ") != NULL;
    line->kind = subtest || line->is_kernel ? LB_TAP_SUBTEST : LB_TAP_COMMENT;
    if (line->kind == LB_TAP_SUBTEST)
        line->name = name_of(subtest ? subtest : text + 1);
}

LbTapLine lb_tap_line_parse(const char *whole)
{
    static GRegex *result, *plan, *version;
    LbTapLine line = {.indent = strspn(whole, " \t"), .number = -1};
    const char *text = whole + line.indent;
    g_auto(GStrv) groups = NULL;
    if (*text == '#') {
        read_comment(&line, text);
    } else if (lb_text_after(text, "ok") || lb_text_after(text, "not ok")) {
        groups = lb_regex_groups(
            lb_regex(&result, "^(not )?ok(?: +(\\d+))?( +-)?(?:$| +(?![\\t ])(.*))"), text);
        if (groups)
            read_result(&line, groups);
    } else if (lb_text_after(text, "1..")) {
        groups = lb_regex_groups(lb_regex(&plan, "^1\\.\\.(\\d+) *(?:#(.*))?$"), text);
        if (groups) {
            line.kind = LB_TAP_PLAN;
            line.number = lb_count_parse(groups[1]);
            read_directive(&line, groups[2]);
        }
    } else if (strstr(text, "TAP version ") &&
               g_regex_match(lb_regex(&version, "^K?TAP version \\d+$"), text, 0, NULL)) {
        line.kind = LB_TAP_VERSION;
        line.is_kernel = *text == 'K';
    } else if (lb_text_after(text, "Bail out!")) {
        line.kind = LB_TAP_BAIL_OUT;
        line.reason = g_strdup(text);
    }
    return line;
}

void lb_tap_line_clear(LbTapLine *line)
{
    g_free(line->name);
    g_free(line->reason);
}
