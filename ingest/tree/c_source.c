#include "ingest/tree/c_source.h"

#include "core/base/text.h"

#include <stdlib.h>

enum { LONGEST_HEAD = 1000 };

static char *literal_end(char *start)
{
    char *end = start + 1;
    while (*end && *end != *start && *end != '\n')
        end += *end == '\\' && end[1] ? 2 : 1;
    return end + (*end != '\0');
}

static char *comment_end(char *start)
{
    if (start[1] == '/')
        return strchrnul(start, '\n');
    char *close = strstr(start + 2, "*/");
    return close ? close + 2 : start + strlen(start);
}

static void blank_comments(char *code)
{
    for (char *at = code; (at = strpbrk(at, "/\"'"));) {
        char *end = at + 1;
        if (*at != '/') {
            end = literal_end(at);
        } else if (*end == '/' || *end == '*') {
            end = comment_end(at);
            for (; at < end; at++)
                *at = *at == '\n' ? '\n' : ' ';
        }
        at = end;
    }
}

static char *directive_end(char *start)
{
    char *end = strchrnul(start, '\n');
    while (*end && (end[-1] == '\\' || (end[-1] == '\r' && end[-2] == '\\')))
        end = strchrnul(end + 1, '\n');
    return end;
}

static bool opens_namespace(const char *start, const char *brace)
{
    static GRegex *opener;
    g_autofree char *head = g_strndup(start, (size_t)MIN(brace - start, LONGEST_HEAD));
    return g_regex_match(lb_regex(&opener, "\\bnamespace\\b[\\w\\s:]*$|\\bextern\\s*\"C\"\\s*$"),
                         head, 0, NULL);
}

/* A macro in capitals that is used on a line of its own needs no semicolon. */
static bool is_lone_macro(const char *start, const char *end)
{
    size_t name = strspn(start, G_CSET_A_2_Z G_CSET_DIGITS "_");
    return name && start[name] == '(' && (*end == '\n' || *end == '\r') &&
           end[strspn(end, " \t\r\n")] != '{';
}

static char *definition_end(char *start)
{
    if (*start == '#')
        return directive_end(start);
    int depth = 0;
    char *at = start;
    while (*at) {
        if (*at == '"' || *at == '\'') {
            at = literal_end(at);
            continue;
        }
        char c = *at++;
        if (c == '{' && !depth && opens_namespace(start, at - 1))
            break;
        depth += (c == '{' || c == '(') - (c == '}' || c == ')');
        if (depth <= 0 && (c == ';' || c == '}' || (c == ')' && is_lone_macro(start, at))))
            break;
    }
    return at;
}

static const char *name_of(LbCSource *source, const char *head)
{
    static GRegex *named, *unnamed, *for_type;
    /* What is specialised for a type matters only to a test that uses the type. */
    lb_regex(&for_type, "^(?:template\\s*<>[^<{(]*<|[A-Z_]+\\()(?:\\w+::)*(double|half)[>)]");
    g_auto(GStrv) type = lb_regex_groups(for_type, head);
    if (type)
        return g_string_chunk_insert_const(source->words, type[1]);
    lb_regex(&named, "(?s)^(?:template\\s*(<(?:[^<>]++|(?1))*>)\\s*)*+(?|#\\s*define\\s+(\\w+)|"
                     "(?:struct|class|union|using)\\s+(\\w+)|"
                     "[^#(){}=;]*?\\b(\\w+)\\s*(?:<[^(){};]*>\\s*)?[(={])");
    /* Test frameworks register what a macro in capitals defines. */
    lb_regex(&unnamed, "^(?:main|operator|__\\w+|[A-Z][A-Z0-9_]+)$");
    g_auto(GStrv) parts = lb_regex_groups(named, head);
    if (!parts || (*head != '#' && g_regex_match(unnamed, parts[2], 0, NULL)))
        return NULL;
    return g_string_chunk_insert_const(source->words, parts[2]);
}

static void index_definition(LbCSource *source, LbDefinition *definition)
{
    g_ptr_array_add(lb_array_in(source->by_name, definition->name, NULL), definition);
}

/* If `*at`, which follows "constexpr", opens a branch for one enumerator or type, moves it to the
 * brace. */
static LbDefinition *open_branch(LbCSource *source, const char **at)
{
    static GRegex *condition;
    g_autofree char *head = g_strndup(*at, LONGEST_HEAD);
    g_auto(GStrv) parts = lb_regex_groups(
        lb_regex(&condition,
                 "^\\s*\\((?|\\w+\\s*==\\s*(?:\\w+::)+(\\w+)|(?:std::)?is_same_v<\\w+,\\s*"
                 "(?:\\w+::)*([a-z]+)>)\\)\\s*(?=\\{)"),
        head);
    if (!parts)
        return NULL;
    *at += strlen(parts[0]);
    LbDefinition *branch = g_new(LbDefinition, 1);
    *branch = (LbDefinition){.name = g_string_chunk_insert_const(source->words, parts[1]),
                             .end = (int)(definition_end((char *)*at) - source->code),
                             .words = g_ptr_array_new()};
    g_ptr_array_add(source->branches, branch);
    index_definition(source, branch);
    return branch;
}

/* A type or an enumerator that is only compared with is not thereby used. */
static void read_words(LbCSource *source, LbDefinition *definition)
{
    const char *at = source->code + definition->start, *end = source->code + definition->end;
    g_autoptr(GString) word = g_string_new(NULL);
    const LbDefinition *branch = NULL;
    while (at < end) {
        if (branch && at - source->code >= branch->end)
            branch = NULL;
        g_string_truncate(word, 0);
        for (; at < end && (g_ascii_isalnum(*at) || *at == '_'); at++)
            g_string_append_c(word, *at);
        if (word->len)
            g_ptr_array_add(branch ? branch->words : definition->words,
                            g_string_chunk_insert_const(source->words, word->str));
        else if (*at == '"' || *at == '\'')
            at = literal_end((char *)at);
        else
            at++;
        if (g_str_has_prefix(word->str, "is_same"))
            at += strcspn(at, ">;#)}");
        else if (lb_same(word->str, "enum"))
            at += strcspn(at, "};#)");
        else if (!branch && lb_same(word->str, "constexpr"))
            branch = open_branch(source, &at);
    }
}

/* `open` has the macro that each enclosing #if asks for, or NULL. Names of the compiler's own,
 * which start with an underscore, may be defined anywhere. */
static void follow_conditional(LbCSource *source, GPtrArray *open, const char *directive)
{
    static GRegex *conditional;
    lb_regex(&conditional, "^#\\s*(if|el|endif)(?:(?:def\\s|\\s+defined\\b|\\s)[\\s(]*"
                           "([A-Z]\\w*|0)[\\s)]*$)?");
    g_auto(GStrv) parts = lb_regex_groups(conditional, directive);
    if (!parts)
        return;
    if (!lb_same(parts[1], "if") && open->len)
        g_ptr_array_set_size(open, (int)open->len - 1);
    if (lb_same(parts[1], "endif"))
        return;
    g_ptr_array_add(open, *parts[2] ? g_string_chunk_insert_const(source->words, parts[2])
                                    : lb_array_at(open, (size_t)open->len - 1));
}

static void free_definition(void *definition)
{
    g_ptr_array_unref(((LbDefinition *)definition)->words);
    g_free(definition);
}

LbCSource *lb_c_source_new(const char *text)
{
    LbCSource *source = g_new(LbCSource, 1);
    *source = (LbCSource){
        g_strdup(text), g_ptr_array_new_with_free_func(free_definition),
        g_ptr_array_new_with_free_func(free_definition),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        g_string_chunk_new(1024)};
    blank_comments(source->code);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (char *at = source->code, *end; *at; at = end) {
        char *first = at + strspn(at, " \t\r\n");
        end = definition_end(first);
        g_autofree char *head = g_strndup(first, (size_t)MIN(end - first, LONGEST_HEAD));
        follow_conditional(source, open, head);
        LbDefinition *definition = g_new(LbDefinition, 1);
        *definition =
            (LbDefinition){name_of(source, head), lb_array_at(open, (size_t)open->len - 1),
                           (int)(at - source->code), (int)(end - source->code), g_ptr_array_new()};
        g_ptr_array_add(source->definitions, definition);
        if (definition->name)
            index_definition(source, definition);
        if (definition->name || *head != '#')
            read_words(source, definition);
    }
    return source;
}

void lb_c_source_free(LbCSource *source)
{
    g_free(source->code);
    g_hash_table_unref(source->by_name);
    g_ptr_array_unref(source->definitions);
    g_ptr_array_unref(source->branches);
    g_string_chunk_free(source->words);
    g_free(source);
}

static int compare_offset(const void *offset, const void *item)
{
    const LbDefinition *definition = *(LbDefinition *const *)item;
    return (*(const int *)offset >= definition->end) - (*(const int *)offset < definition->start);
}

const LbDefinition *lb_c_definition_at(const LbCSource *source, int offset)
{
    LbDefinition **found = source->definitions->len
                               ? bsearch(&offset, source->definitions->pdata,
                                         source->definitions->len, sizeof(void *), compare_offset)
                               : NULL;
    return found ? *found : NULL;
}
