#include "ingest/tree/directives.h"

#include "core/base/text.h"
#include "core/expr/expr.h"

/* The driver minimums and RUN-IF are the SYCL suite's own. */
static const char *const keywords[] = {
    "RUN:",
    "REQUIRES:",
    "UNSUPPORTED:",
    "XFAIL:",
    "ALLOW_RETRIES:",
    "END.",
    "DEFINE:",
    "REDEFINE:",
    "RUN-IF:",
    "REQUIRES-INTEL-DRIVER:",
    "REQUIRES-L0-DRIVER:",
    "REQUIRES-INTEL-WINDOWS-DRIVER:",
    "REQUIRES-INTEL-CPU-DRIVER:",
    NULL,
};

typedef struct {
    json_t *test, *commands;
    json_t *unfinished;    /* by keyword, the directive that ended with a backslash */
    const char *continued; /* the keyword of a command that did */
    int line, retry_lines;
} Reader;

const char *lb_find_keyword(const char *line, const char **keyword)
{
    for (const char *at = line; (at = strpbrk(at, "RUXAED")); at++) {
        if (!g_ascii_isupper(at[1]))
            continue;
        LB_EACH_STRING (candidate, keywords) {
            if (*at == *candidate && lb_text_after(at, candidate)) {
                *keyword = candidate;
                return at;
            }
        }
    }
    return NULL;
}

static void set_error(Reader *reader, const char *problem)
{
    if (json_object_get(reader->test, "error"))
        return;
    lb_json_set_text(reader->test, "error", problem);
    lb_json_set_int(reader->test, "error_line", reader->line);
}

static json_t *add_directive(Reader *reader, const char *keyword, const char *expression)
{
    json_t *directive = json_pack("{s:s%, s:s, s:i}", "directive", keyword, strlen(keyword) - 1,
                                  "expression", expression, "line", reader->line);
    json_array_append_new(lb_json_list(reader->test, "directives"), directive);
    return directive;
}

static void read_expressions(Reader *reader, const char *keyword, const char *value)
{
    g_auto(GStrv) items = lb_text_split(value, ",");
    json_t *directive = json_object_get(reader->unfinished, keyword);
    if (directive && !*items)
        set_error(reader, "a line that should continue an expression is empty");
    LB_EACH_STRING (item, items) {
        if (directive) {
            const char *start = lb_json_text(directive, "expression");
            lb_json_set_printf(directive, "expression", "%.*s%s", (int)strlen(start) - 1, start,
                               item);
        } else {
            directive = add_directive(reader, keyword, item);
        }
        const char *text = lb_json_text(directive, "expression");
        g_autoptr(GError) error = NULL;
        json_object_del(reader->unfinished, keyword);
        if (g_str_has_suffix(text, "\\"))
            json_object_set(reader->unfinished, keyword, directive);
        else if (!lb_same(text, "*"))
            lb_expr_free(lb_expr_parse(text, &error));
        if (error)
            set_error(reader, error->message);
        directive = NULL;
    }
}

static void read_command(Reader *reader, const char *keyword, const char *value)
{
    if (reader->continued && reader->continued != keyword)
        set_error(reader, "a line that ends with a backslash is continued by another keyword");
    if (g_str_has_prefix(keyword, "RUN")) {
        json_t *last = json_array_get(reader->commands, json_array_size(reader->commands) - 1);
        const char *comma = lb_same(keyword, "RUN-IF:") ? strchr(value, ',') : NULL;
        if (!last || reader->continued != keyword)
            json_array_append_new(reader->commands, last = json_pack("[i]", reader->line));
        if (comma && json_array_size(last) == 1)
            lb_json_add_printf(last, "%%if %.*s %%{", (int)(comma - value), value);
        lb_json_add_printf(last, "%.*s", (int)strlen(value) - g_str_has_suffix(value, "\\"), value);
    }
    reader->continued = g_str_has_suffix(value, "\\") ? keyword : NULL;
}

static void read_retries(Reader *reader, const char *value)
{
    if (!g_ascii_string_to_signed(value, 10, G_MININT, G_MAXINT, NULL, NULL))
        set_error(reader, "ALLOW_RETRIES is not a whole number");
    if (++reader->retry_lines > 1)
        set_error(reader, "more than one ALLOW_RETRIES line");
}

size_t lb_read_directives(json_t *test, char **lines, const LbConfig *config, bool *has_run)
{
    json_auto_t *commands = json_array();
    json_auto_t *unfinished = json_object();
    json_auto_t *parked = json_array();
    Reader reader = {.test = test, .commands = commands, .unfinished = unfinished};
    for (bool ended = false; !ended && lines[reader.line];) {
        const char *keyword, *at = lb_find_keyword(lines[reader.line++], &keyword);
        if (!at) {
            if (strstr(lines[reader.line - 1], "RUNx:"))
                lb_json_add_text(parked, lines[reader.line - 1]);
            continue;
        }
        g_autofree char *value = g_strstrip(g_strdup(at + strlen(keyword)));
        if (lb_same(keyword, "END."))
            ended = !*value;
        else if (lb_same(keyword, "ALLOW_RETRIES:"))
            read_retries(&reader, value);
        else if (g_str_has_suffix(keyword, "-DRIVER:"))
            add_directive(&reader, keyword, value);
        else if (g_str_has_prefix(keyword, "RUN") || g_str_has_suffix(keyword, "DEFINE:"))
            read_command(&reader, keyword, value);
        else
            read_expressions(&reader, keyword, value);
    }
    *has_run = json_array_size(commands) > 0;
    if (reader.continued || json_object_size(unfinished))
        set_error(&reader, "a line ends with a backslash and nothing continues it");
    LB_EACH_JSON (directive, json_object_get(test, "directives"))
        lb_directive_find_explanation(directive, lines, config);
    lb_read_run_lines(test, commands, parked, config);
    return (size_t)reader.line;
}
