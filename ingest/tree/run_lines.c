/* The conditions inside RUN lines, and when a test's program is executed at all. */
#include "core/base/text.h"
#include "ingest/tree/directives.h"

enum { DEEPEST_IF = 16, MOST_WAYS = 32 };

typedef struct {
    json_t *test;
    GPtrArray *markers;
    json_t *marked_ways, *command_ways; /* conditions under which something runs */
} Reader;

static void add_way(json_t *ways, const json_t *open, const char *extra)
{
    g_autoptr(GString) all = g_string_new(NULL);
    json_auto_t *parts = json_copy((json_t *)open);
    if (lb_filled(extra))
        lb_json_add_text(parts, extra);
    LB_EACH_JSON (part, parts)
        g_string_append_printf(all, json_array_size(parts) > 1 ? "%s(%s)" : "%s%s",
                               all->len ? " && " : "", json_string_value(part));
    lb_json_add_once(ways, json_array_size(ways) < MOST_WAYS ? all->str : "");
}

static void read_plain_text(Reader *reader, const char *start, const char *end, const json_t *open,
                            const LbConfig *config)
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
    /* An unmarked use of the test's own files that builds nothing may well run it. */
    if (!marked && strstr(text, "%t") && !strstr(text, "-o ") && !strstr(text, "FileCheck") &&
        !g_str_has_prefix(text, "rm "))
        add_way(reader->marked_ways, open, NULL);
}

static void read_command(Reader *reader, int line, const char *text, const LbConfig *config)
{
    static GRegex *syntax;
    json_auto_t *open = json_array();
    g_autoptr(GMatchInfo) match = NULL;
    int plain = 0, start, end;
    g_regex_match(lb_regex(&syntax, "%if (.{1,500}?)%\\{|%\\}(\\s*%else\\s*%\\{)?"), text, 0,
                  &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        read_plain_text(reader, text + plain, text + start, open, config);
        plain = end;
        size_t depth = json_array_size(open);
        if (text[start + 1] == 'i' && depth < DEEPEST_IF) {
            g_autofree char *condition = g_strstrip(g_match_info_fetch(match, 1));
            lb_json_add_text(open, condition);
            json_array_append_new(lb_json_list(reader->test, "directives"),
                                  json_pack("{s:s, s:s, s:i}", "directive", LB_RUN_CONDITION,
                                            "expression", condition, "line", line));
        } else if (depth) {
            if (end - start > 2)
                lb_json_add_printf(open, "!(%s)",
                                   json_string_value(json_array_get(open, depth - 1)));
            json_array_remove(open, depth - 1);
        }
    }
    read_plain_text(reader, text + plain, text + strlen(text), open, config);
}

void lb_read_run_lines(json_t *test, const json_t *commands, const json_t *parked,
                       const LbConfig *config)
{
    g_autoptr(GPtrArray) markers = lb_config_sections(config, "run-marker");
    json_auto_t *marked_ways = json_array();
    json_auto_t *command_ways = json_array();
    Reader reader = {test, markers, marked_ways, command_ways};
    LB_EACH_JSON (command, commands) {
        g_autofree char *text = lb_json_join(command, " ", 0);
        read_command(&reader, (int)json_integer_value(json_array_get(command, 0)), text, config);
    }
    /* If only parked lines would execute the program, nothing does. */
    LB_EACH_JSON (line, json_array_size(marked_ways) ? NULL : parked)
        LB_EACH (const LbSection, marker, markers)
            if (g_regex_match(lb_config_pattern(config, marker), json_string_value(line), 0, NULL))
                lb_json_add_once(marked_ways, "!true");
    const json_t *ways = json_array_size(marked_ways) ? marked_ways : command_ways;
    if (!json_array_size(ways) || lb_json_has_text(ways, ""))
        return;
    g_autofree char *any = lb_json_join(ways, " || ", 0);
    lb_json_set_text(test, "runs_if", any);
}
