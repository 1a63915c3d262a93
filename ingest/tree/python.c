#include "ingest/tree/python.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "core/expr/expr.h"

enum { DEEPEST_BLOCK = 32, LONGEST_CONDITION = 2000 };

typedef struct {
    size_t indent;
    char *condition; /* of this block, with those around it */
    char *untaken;   /* that no branch so far was taken, for an `elif` or `else` */
    char *comment;
} Block;

typedef struct {
    GPtrArray *statements;
    Block blocks[DEEPEST_BLOCK];
    int depth;
} Reader;

static const char *string_end(const char *at)
{
    size_t quotes = at[1] == *at && at[2] == *at ? 3 : 1;
    const char *end = at + quotes;
    while (*end && strncmp(end, at, quotes) != 0 && (quotes == 3 || *end != '\n'))
        end += *end == '\\' && end[1] ? 2 : 1;
    return *end == *at ? end + quotes : end;
}

GPtrArray *lb_python_strings(const char *text, bool *only)
{
    GPtrArray *strings = g_ptr_array_new_with_free_func(g_free);
    *only = true;
    for (const char *at = text; *at;) {
        if (*at != '"' && *at != '\'') {
            const char *call = lb_text_after(at, *at == 's' ? "set(" : "list(");
            *only &= call || strchr("[](){}, \t", *at);
            at = call ? call : at + 1;
            continue;
        }
        const char *end = string_end(at);
        size_t length = (size_t)MAX(end - at - 2, 0);
        /* One that is never closed may be cut inside a character. */
        if (g_utf8_validate_len(at + 1, length, NULL))
            g_ptr_array_add(strings, g_strndup(at + 1, length));
        at = end;
    }
    return strings;
}

static const char *lit_operator(const char *python)
{
    static const char *const operators[][2] = {{"and", " && "}, {"or", " || "}, {"not", "!"}};
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (lb_same(python, operators[i][0]))
            return operators[i][1];
    return python;
}

char *lb_python_condition(const char *text)
{
    static GRegex *token;
    lb_regex(&token, "\\G\\s*(?:['\"]([-+=.\\w]+)['\"]\\s+(not\\s+)?in\\s+config\\.(?:root\\.)?"
                     "available_features\\b(?!\\.)"
                     "|(and\\b|or\\b|not\\b|[()]))\\s*");
    g_autoptr(GString) expression = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    for (g_regex_match(token, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        if (*groups[1])
            g_string_append_printf(expression, "%s%s", lb_filled(groups[2]) ? "!" : "", groups[1]);
        else
            g_string_append(expression, lit_operator(groups[3]));
        g_match_info_fetch_pos(match, 0, NULL, &end);
    }
    g_autoptr(LbExpr) parsed = text[end] ? NULL : lb_expr_parse(expression->str, NULL);
    return parsed ? g_strdup(expression->str) : NULL;
}

static char *both(const char *a, const char *b)
{
    if (!a || !b || strlen(a) > LONGEST_CONDITION)
        return NULL;
    return *a && *b ? g_strdup_printf("(%s) && (%s)", a, b) : g_strconcat(a, b, NULL);
}

static void clear_block(Block *block)
{
    g_free(block->condition);
    g_free(block->untaken);
    g_free(block->comment);
}

static void add_statement(Reader *reader, const char *text, const char *comment, int line)
{
    const Block *block = &reader->blocks[reader->depth];
    LbStatement *statement = g_new0(LbStatement, 1);
    *statement = (LbStatement){g_strdup(text),
                               g_strdup(*comment || !block->comment ? comment : block->comment),
                               line, g_strdup(block->condition)};
    g_ptr_array_add(reader->statements, statement);
}

static char *own_condition(const char *opener, const char *test)
{
    if (lb_same(opener, "if") || lb_same(opener, "elif"))
        return lb_python_condition(test);
    return lb_same(opener, "else") ? g_strdup("") : NULL;
}

static void open_block(Reader *reader, size_t indent, char **header, const char *untaken,
                       const char *comment)
{
    g_autofree char *own = own_condition(header[1], header[2]);
    g_autofree char *negated = lb_filled(own) ? g_strdup_printf("!(%s)", own) : NULL;
    const char *before = lb_same(header[1], "if") ? "" : untaken;
    g_autofree char *reached = both(before, own);
    Block block = {indent, both(reader->blocks[reader->depth].condition, reached),
                   both(before, negated), g_strdup(comment)};
    if (reader->depth == DEEPEST_BLOCK - 1)
        clear_block(&reader->blocks[reader->depth--]);
    reader->blocks[++reader->depth] = block;
}

/* Past a string, a comment or one character. */
static const char *token_end(const char *at)
{
    if (*at == '"' || *at == '\'')
        return string_end(at);
    return *at == '#' ? strchrnul(at, '\n') : at + 1;
}

static LbStrings *split_at_semicolons(const char *text)
{
    LbStrings *parts = lb_strings_new();
    while (*text) {
        const char *end = text;
        while (*end && *end != ';')
            end = token_end(end);
        g_ptr_array_add(parts, g_strstrip(g_strndup(text, (size_t)(end - text))));
        text = *end ? end + 1 : end;
    }
    return parts;
}

#define BLOCK_WORD "^(if|elif|else|for|while|def|class|try|except|finally|with)\\b"

static void read_logical_line(Reader *reader, const char *text, const char *comment, int line)
{
    static GRegex *opener, *block_word;
    size_t indent = strspn(text, " \t");
    g_autofree char *untaken = NULL;
    while (reader->depth && reader->blocks[reader->depth].indent >= indent) {
        lb_text_set(&untaken, reader->blocks[reader->depth].untaken);
        clear_block(&reader->blocks[reader->depth--]);
    }
    g_autoptr(LbStrings) parts = split_at_semicolons(text + indent);
    g_auto(GStrv) header = lb_regex_groups(
        lb_regex(&opener, BLOCK_WORD "\\s*(.*?):\\s*(config\\..*)?$"), parts->pdata[0]);
    /* The rest of such a line is under a condition that has not been read. */
    if (!header && g_regex_match(lb_regex(&block_word, BLOCK_WORD), parts->pdata[0], 0, NULL)) {
        add_statement(reader, text + indent, comment, line);
        return;
    }
    add_statement(reader, parts->pdata[0], comment, line);
    if (header)
        open_block(reader, indent, header, untaken, comment);
    if (header && *header[3])
        add_statement(reader, header[3], comment, line);
    for (size_t i = 1; i < parts->len; i++)
        add_statement(reader, parts->pdata[i], comment, line);
}

/* Returns where the next logical line starts. */
static const char *take_logical_line(const char *at, GString *text, GString *comment)
{
    int brackets = 0;
    while (*at && (*at != '\n' || brackets > 0)) {
        const char *end = token_end(at);
        if (*at == '\\' && (at[1] == '\n' || at[1] == '\r'))
            end = at + 1 + strspn(at + 1, "\r\n");
        else if (*at == '#')
            g_string_append_len(comment, at + 1, end - at - 1);
        else
            g_string_append_len(text, at, end - at);
        brackets += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        at = end;
    }
    return *at ? at + 1 : at;
}

static void free_statement(void *data)
{
    LbStatement *statement = data;
    g_free(statement->text);
    g_free(statement->comment);
    g_free(statement->condition);
    g_free(statement);
}

GPtrArray *lb_python_statements(const char *source)
{
    Reader reader = {
        g_ptr_array_new_with_free_func(free_statement), {{.condition = g_strdup("")}}, 0};
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) comment = g_string_new(NULL);
    int line = 1;
    for (const char *at = source; *at;) {
        size_t comment_before = comment->len;
        const char *next = take_logical_line(at, g_string_truncate(text, 0), comment);
        bool has_code = *g_strchomp(g_strdelimit(text->str, "\r\n", ' '));
        if (has_code)
            read_logical_line(&reader, text->str, g_strstrip(comment->str), line);
        if (has_code || comment->len == comment_before)
            g_string_truncate(comment, 0);
        for (; at < next; at++)
            line += *at == '\n';
    }
    while (reader.depth >= 0)
        clear_block(&reader.blocks[reader.depth--]);
    return reader.statements;
}
