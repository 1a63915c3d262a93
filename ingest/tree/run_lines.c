#include "ingest/tree/run_lines.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "core/expr/solve.h"
#include "ingest/io/bounds.h"

enum { MOST_WAYS = 32 };

typedef struct {
    LbTreeTest *test;
    GPtrArray *markers;
    GPtrArray *marked_ways, *command_ways; /* conditions under which something runs */
    bool executes, builds;
} Reader;

/* `open` has the conditions of the %ifs around a place. */
static void add_way(GPtrArray *ways, const GPtrArray *open, const char *extra)
{
    g_autoptr(GPtrArray) parts = lb_strings_copy(open);
    if (lb_filled(extra))
        lb_strings_add(parts, extra);
    g_autoptr(GString) all = g_string_new(NULL);
    LB_EACH (const char, part, parts)
        g_string_append_printf(all, parts->len > 1 ? "%s(%s)" : "%s%s", all->len ? " && " : "",
                               part);
    lb_strings_add_once(ways, ways->len < MOST_WAYS ? all->str : "");
}

/* What may stand before a command's program. */
#define COMMAND_START "^(?:env |not |--crash |\\w+=\\S* | )*+"

/* It uses the test's own files, or starts something that the test may have made or DEFINEd. */
static bool may_run_program(const char *command)
{
    static GRegex *indirect;
    if (g_regex_match(lb_regex(&indirect, COMMAND_START "(?:\\./|%T|%\\{)"), command, 0, NULL))
        return true;
    return strstr(command, "%t") && !strstr(command, "FileCheck") &&
           !g_str_has_prefix(command, "rm ");
}

static void read_unmarked(Reader *reader, const char *text, const GPtrArray *open)
{
    static GRegex *direct, *build;
    g_auto(GStrv) commands = lb_text_split(text, "&|;");
    LB_EACH_STRING (command, commands) {
        bool builds =
            g_regex_match(lb_regex(&build, "-o |-fsyntax-only|%\\{build\\}"), command, 0, NULL);
        bool executes = g_regex_match(lb_regex(&direct, COMMAND_START "%t"), command, 0, NULL);
        reader->builds |= builds;
        reader->executes |= executes;
        if (executes || (!builds && may_run_program(command)))
            add_way(reader->marked_ways, open, NULL);
    }
}

static void read_plain_text(Reader *reader, const char *start, const char *end,
                            const GPtrArray *open, const LbConfig *config)
{
    g_autofree char *text = g_strstrip(g_strndup(start, (size_t)(end - start)));
    if (!*text)
        return;
    add_way(reader->command_ways, open, NULL);
    bool marked = false;
    LB_EACH (const LbSection, marker, reader->markers) {
        if (g_regex_match(lb_config_pattern(config, marker), text, 0, NULL)) {
            add_way(reader->marked_ways, open, lb_setting_text(marker, "runs-if"));
            marked = true;
        }
    }
    reader->executes |= marked;
    if (!marked)
        read_unmarked(reader, text, open);
}

/* A line that runs only with an aspect is left out in silence without it, as a guarded part is. */
static void add_guards(LbTreeTest *test, const char *condition, int line, const LbConfig *config)
{
    g_autoptr(LbExpr) expr = lb_expr_parse(condition, NULL);
    g_autoptr(GPtrArray) names = expr ? lb_needed_features(expr) : NULL;
    LB_EACH (const char, name, names) {
        bool known = false;
        LB_EACH (const LbGuard, guard, test->guards)
            known |= lb_same(guard->feature, name);
        if (!known && lb_text_after(name, lb_convention(config, "aspect-prefix")))
            lb_test_add_guard(test, name, test->path, line);
    }
}

/* Matches where an %if opens, and where it closes or goes on in an %else. */
static GMatchInfo *find_branches(const char *text)
{
    static GRegex *syntax;
    GMatchInfo *match;
    g_regex_match(lb_regex(&syntax, "%if (.{1,500}?)%\\{|%\\}(\\s*%else\\s*%\\{)?"), text, 0,
                  &match);
    return match;
}

typedef enum { OPENS, ELSE, CLOSES } Branch;

static Branch branch_of(const GMatchInfo *match)
{
    g_autofree char *text = g_match_info_fetch(match, 0);
    if (lb_text_after(text, "%if"))
        return OPENS;
    return lb_same(text, "%}") ? CLOSES : ELSE;
}

int lb_line_of_too_deep_if(char *const *lines)
{
    int number = 0, depth = 0;
    LB_EACH_STRING (line, lines) {
        number++;
        if (!strstr(line, "RUN:"))
            continue;
        g_autoptr(GMatchInfo) match = find_branches(line);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            Branch branch = branch_of(match);
            if (branch == OPENS)
                depth++;
            else if (branch == CLOSES && depth)
                depth--;
            if (depth > LB_DEEPEST_IF)
                return number;
        }
        depth = strchr(line, '\\') ? depth : 0;
    }
    return 0;
}

static void read_command(Reader *reader, int line, const char *text, const LbConfig *config)
{
    g_autoptr(GPtrArray) open = lb_strings_new();
    g_autoptr(GMatchInfo) match = find_branches(text);
    int plain = 0, start, end;
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        read_plain_text(reader, text + plain, text + start, open, config);
        plain = end;
        Branch branch = branch_of(match);
        if (branch == OPENS && open->len < LB_DEEPEST_IF) {
            char *condition = g_strstrip(g_match_info_fetch(match, 1));
            g_ptr_array_add(open, condition);
            add_guards(reader->test, condition, line, config);
            lb_test_add_directive(reader->test,
                                  lb_directive_new(LB_RUN_CONDITION, condition, line));
        } else if (open->len) {
            g_autofree char *closed = g_ptr_array_steal_index(open, open->len - 1);
            if (branch != CLOSES)
                lb_strings_printf(open, "!(%s)", closed);
        }
    }
    read_plain_text(reader, text + plain, text + strlen(text), open, config);
}

void lb_read_run_lines(LbTreeTest *test, const GPtrArray *commands, const GPtrArray *parked,
                       const LbConfig *config)
{
    g_autoptr(GPtrArray) markers = lb_config_sections(config, "run-marker");
    g_autoptr(GPtrArray) marked_ways = lb_strings_new();
    g_autoptr(GPtrArray) command_ways = lb_strings_new();
    Reader reader = {test, markers, marked_ways, command_ways, false, false};
    LB_EACH (const LbRunCommand, command, commands)
        read_command(&reader, command->line, command->text->str, config);
    /* If only parked lines would execute the program, nothing does. */
    LB_EACH (const char, line, marked_ways->len ? NULL : parked)
        LB_EACH (const LbSection, marker, markers)
            if (g_regex_match(lb_config_pattern(config, marker), line, 0, NULL))
                lb_strings_add_once(marked_ways, "!true");
    if (reader.executes)
        test->program = LB_PROGRAM_RUN;
    else if (!marked_ways->len)
        test->program = reader.builds ? LB_PROGRAM_BUILT : LB_PROGRAM_NONE;
    GPtrArray *ways = marked_ways->len ? marked_ways : command_ways;
    if (ways->len && !lb_strings_have(ways, ""))
        test->runs_if = lb_strings_join(ways, " || ", 0);
}
