#include "ingest/tree/directives.h"

#include "core/base/text.h"
#include "core/expr/expr.h"
#include "ingest/tree/explanation.h"
#include "ingest/tree/run_lines.h"

typedef struct {
    LbTreeTest *test;
    GPtrArray *commands;
    GHashTable *unfinished;     /* by keyword, the directive that ended with a backslash */
    const LbKeyword *continued; /* the keyword of a command that did */
    int line, retry_lines;
} Reader;

static void set_error(Reader *reader, const char *problem)
{
    if (reader->test->error)
        return;
    reader->test->error = g_strdup(problem);
    reader->test->error_line = reader->line;
}

static LbDirective *add_directive(Reader *reader, const LbKeyword *keyword, const char *expression)
{
    return lb_test_add_directive(reader->test,
                                 lb_directive_new(keyword->name, expression, reader->line));
}

static void continue_expression(LbDirective *directive, const char *rest)
{
    g_autofree char *start = directive->expression;
    directive->expression = g_strdup_printf("%.*s%s", (int)strlen(start) - 1, start, rest);
}

static void read_expressions(Reader *reader, const LbKeyword *keyword, const char *value)
{
    g_auto(GStrv) items = lb_text_split(value, ",");
    LbDirective *directive = g_hash_table_lookup(reader->unfinished, keyword);
    if (directive && !*items)
        set_error(reader, "a line that should continue an expression is empty");
    LB_EACH_STRING (item, items) {
        if (directive)
            continue_expression(directive, item);
        else
            directive = add_directive(reader, keyword, item);
        g_autoptr(GError) error = NULL;
        g_hash_table_remove(reader->unfinished, keyword);
        if (g_str_has_suffix(directive->expression, "\\"))
            g_hash_table_insert(reader->unfinished, (void *)keyword, directive);
        else if (!lb_same(directive->expression, "*"))
            lb_expr_free(lb_expr_parse(directive->expression, &error));
        if (error)
            set_error(reader, error->message);
        directive = NULL;
    }
}

static void free_command(void *data)
{
    LbRunCommand *command = data;
    g_string_free(command->text, true);
    g_free(command);
}

static void start_command(Reader *reader, const LbKeyword *keyword, const char *value)
{
    LbRunCommand command = {reader->line, g_string_new(NULL)};
    const char *comma = keyword->role == LB_KEYWORD_RUN_IF ? strchr(value, ',') : NULL;
    if (comma)
        g_string_printf(command.text, "%%if %.*s %%{", (int)(comma - value), value);
    g_ptr_array_add(reader->commands, g_memdup2(&command, sizeof command));
}

static void read_command(Reader *reader, const LbKeyword *keyword, const char *value)
{
    bool continues = g_str_has_suffix(value, "\\");
    if (reader->continued && reader->continued != keyword)
        set_error(reader, "a line that ends with a backslash is continued by another keyword");
    if (keyword->role != LB_KEYWORD_DEFINE) {
        if (reader->continued != keyword)
            start_command(reader, keyword, value);
        LbRunCommand *command = reader->commands->pdata[reader->commands->len - 1];
        g_string_append_printf(command->text, " %.*s", (int)strlen(value) - continues, value);
    }
    reader->continued = continues ? keyword : NULL;
}

static void read_retries(Reader *reader, const char *value)
{
    if (!g_ascii_string_to_signed(value, 10, G_MININT, G_MAXINT, NULL, NULL))
        set_error(reader, "ALLOW_RETRIES is not a whole number");
    if (++reader->retry_lines > 1)
        set_error(reader, "more than one ALLOW_RETRIES line");
}

size_t lb_read_directives(LbTreeTest *test, char **lines, const LbKeywords *keywords,
                          const LbConfig *config)
{
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(free_command);
    g_autoptr(GHashTable) unfinished = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) parked = g_ptr_array_new();
    Reader reader = {.test = test, .commands = commands, .unfinished = unfinished};
    for (bool ended = false; !ended && lines[reader.line];) {
        char *line = lines[reader.line++];
        const char *at = NULL;
        const LbKeyword *keyword = lb_find_keyword(keywords, line, &at);
        if (!keyword) {
            if (strstr(line, "RUNx:"))
                g_ptr_array_add(parked, line);
            continue;
        }
        g_autofree char *value = g_strstrip(g_strdup(at + strlen(keyword->text)));
        if (keyword->role == LB_KEYWORD_END)
            ended = !*value;
        else if (keyword->role == LB_KEYWORD_RETRIES)
            read_retries(&reader, value);
        else if (keyword->role == LB_KEYWORD_DRIVER)
            add_directive(&reader, keyword, value);
        else if (keyword->role == LB_KEYWORD_EXPRESSIONS)
            read_expressions(&reader, keyword, value);
        else
            read_command(&reader, keyword, value);
    }
    test->no_run = !commands->len;
    if (reader.continued || g_hash_table_size(unfinished))
        set_error(&reader, "a line ends with a backslash and nothing continues it");
    LB_EACH (LbDirective, directive, test->directives)
        if (!directive->file)
            lb_directive_find_explanation(directive, lines, keywords, config);
    lb_read_run_lines(test, commands, parked, config);
    return (size_t)reader.line;
}
