#include "ingest/tree/rewrite.h"

#include "core/base/strings.h"
#include "core/base/text.h"

static const char byte_order_mark[] = "\xef\xbb\xbf";

typedef struct {
    GString *text;   /* without a byte order mark or the line end */
    const char *end; /* its line end */
    const LbKeyword *keyword;
    size_t keyword_at, value_at;
    char **items; /* of a directive; a removed one is empty */
    bool edited, emptied, gone;
} Line;

static void free_line(void *data)
{
    Line *line = data;
    g_string_free(line->text, true);
    g_strfreev(line->items);
    g_free(line);
}

static Line *read_line(const char *text, const LbKeywords *keywords)
{
    size_t length = strlen(text);
    while (length && strchr("\r\n", text[length - 1]))
        length--;
    Line *line = g_new0(Line, 1);
    line->text = g_string_new_len(text, (gssize)length);
    line->end = text + length;
    const char *at = NULL;
    line->keyword = lb_find_keyword(keywords, line->text->str, &at);
    if (!line->keyword)
        return line;
    line->keyword_at = (size_t)(at - line->text->str);
    line->value_at = line->keyword_at + strlen(line->keyword->text);
    if (line->keyword->role == LB_KEYWORD_EXPRESSIONS)
        line->items = lb_text_split(line->text->str + line->value_at, ",");
    return line;
}

/* The next line with the same keyword, which is what lit joins after a backslash. */
static Line *continuation(const GPtrArray *lines, size_t *index)
{
    const LbKeyword *keyword = ((Line *)lines->pdata[*index])->keyword;
    Line *line;
    do
        line = lb_array_at(lines, ++*index);
    while (line && line->keyword != keyword);
    return line;
}

static void set_item(Line *line, size_t item, const char *text)
{
    lb_text_set(&line->items[item], text ? text : "");
    line->edited = true;
}

/* An expression that went on over several lines ends up on its first. */
static bool edit_item(const GPtrArray *lines, size_t index, size_t item, const LbEdit *edit)
{
    Line *first = lines->pdata[index];
    g_autoptr(GString) whole = g_string_new(first->items[item]);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    while (g_str_has_suffix(whole->str, "\\")) {
        Line *next = continuation(lines, &index);
        if (!next || !*next->items)
            return false;
        g_string_append(g_string_truncate(whole, whole->len - 1), next->items[0]);
        g_ptr_array_add(rest, next);
    }
    if (!lb_same(whole->str, edit->from))
        return false;
    set_item(first, item, edit->to);
    LB_EACH (Line, line, rest)
        set_item(line, 0, NULL);
    return true;
}

/* From the end: a line's first item may read the same, and be the rest of an earlier line's. */
static bool edit_expression(const GPtrArray *lines, size_t index, const LbEdit *edit)
{
    const Line *line = lines->pdata[index];
    for (size_t item = line->items ? g_strv_length(line->items) : 0; item-- > 0;)
        if (edit_item(lines, index, item, edit))
            return true;
    return false;
}

static bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || (character && strchr("-+=._", character));
}

static void append_renamed(GString *out, const char *text, const LbEdit *edit)
{
    while (*text) {
        size_t length = 1;
        while (is_name_character(*text) && is_name_character(text[length]))
            length++;
        if (length == strlen(edit->from) && strncmp(text, edit->from, length) == 0)
            g_string_append(out, edit->to);
        else
            g_string_append_len(out, text, (gssize)length);
        text += length;
    }
}

static gboolean rename_in_match(const GMatchInfo *match, GString *out, void *edit)
{
    g_autofree char *condition = g_match_info_fetch(match, 0);
    append_renamed(out, condition, edit);
    return false;
}

/* The parts of a line's value that hold features. A line with no keyword is a config's. */
static const GRegex *conditions_of(const LbKeyword *keyword)
{
    static GRegex *quoted, *whole, *branches, *leading;
    if (!keyword)
        return lb_regex(&quoted, "'[^']*'|\"[^\"]*\"|#.*(*SKIP)(*FAIL)");
    if (keyword->role == LB_KEYWORD_EXPRESSIONS)
        return lb_regex(&whole, ".+");
    if (keyword->role == LB_KEYWORD_RUN_IF)
        return lb_regex(&leading, "^[^,%]*,|%if\\s[^%]*");
    return lb_regex(&branches, "%if\\s[^%]*");
}

static int brackets_opened(const char *text)
{
    int opened = 0;
    for (; *text; text++)
        opened += !!strchr("([{", *text) - !!strchr(")]}", *text);
    return opened;
}

static void edit_name(const GPtrArray *lines, size_t index, const LbEdit *edit)
{
    int depth = 0;
    for (Line *line = lines->pdata[index]; line; line = continuation(lines, &index)) {
        g_autofree char *value =
            g_regex_replace_eval(conditions_of(line->keyword), line->text->str + line->value_at, -1,
                                 0, 0, rename_in_match, (void *)edit, NULL);
        if (!value)
            return;
        g_string_append(g_string_truncate(line->text, line->value_at), value);
        depth += line->keyword ? 0 : brackets_opened(value);
        if (depth <= 0 && !g_str_has_suffix(g_strchomp(value), "\\"))
            return;
    }
}

static bool apply(const GPtrArray *lines, const LbEdit *edit)
{
    size_t index = (size_t)edit->line - 1;
    Line *line = lb_array_at(lines, index);
    if (!line)
        return false;
    if (edit->kind == LB_EDIT_EXPRESSION)
        return edit_expression(lines, index, edit);
    if (edit->kind == LB_EDIT_KEYWORD)
        return g_string_replace(line->text, edit->from, edit->to, 1);
    edit_name(lines, index, edit);
    return true;
}

/* Code before it on the line stays, and so does the start of a block comment. */
static void remove_directive(Line *line, size_t at)
{
    static GRegex *comment;
    g_autofree char *before = g_strndup(line->text->str, at);
    g_autofree char *code = g_regex_replace_literal(
        lb_regex(&comment, "^\\s*(?:(?://|[#;!%]|--|\\*(?!/)).*|\\w*)$|\\s*(?://|[#;])\\s*$|\\s+$"),
        before, -1, 0, "", 0, NULL);
    g_string_assign(line->text, code ? code : before);
    line->emptied = true;
    line->gone = !line->text->len;
}

static void write_items(Line *line)
{
    g_autoptr(LbStrings) kept = lb_strings_new();
    LB_EACH_STRING (item, line->items)
        lb_strings_add(kept, *item ? item : NULL);
    g_autofree char *value = lb_strings_join(kept, ", ", 0);
    size_t start = line->value_at + strspn(line->text->str + line->value_at, " \t");
    if (kept->len)
        g_string_append(g_string_truncate(line->text, start), value);
    else
        remove_directive(line, line->keyword_at);
}

/* Consecutive directives share the tracker lines below them, which go with the last to go. */
static void remove_trackers(const GPtrArray *lines)
{
    static GRegex *tracker;
    lb_regex(&tracker, "^(.*?)\\b(\\w+)-TRACKER:(?!.*\\*/)");
    g_autoptr(GHashTable) all_emptied = g_hash_table_new(g_str_hash, g_str_equal);
    bool in_group = false;
    LB_EACH (Line, line, lines) {
        bool is_condition = lb_keyword_is_condition(line->keyword);
        if (is_condition ? !in_group : (line->keyword || !line->text->len))
            g_hash_table_remove_all(all_emptied);
        in_group = is_condition;
        g_auto(GStrv) parts = line->keyword ? NULL : lb_regex_groups(tracker, line->text->str);
        if (parts && g_hash_table_lookup(all_emptied, parts[2]))
            remove_directive(line, strlen(parts[1]));
        if (is_condition &&
            (!line->emptied || !g_hash_table_contains(all_emptied, line->keyword->name)))
            g_hash_table_insert(all_emptied, line->keyword->name, GINT_TO_POINTER(line->emptied));
    }
}

static char **write_lines(const GPtrArray *lines, bool marked)
{
    const Line *first = NULL, *last = NULL, *old_last = lb_array_at(lines, lines->len - 1);
    LB_EACH (const Line, line, lines) {
        first = first || line->gone ? first : line;
        last = line->gone ? last : line;
    }
    char **written = g_new0(char *, lines->len + 1), **next = written;
    LB_EACH (const Line, line, lines) {
        const char *mark = marked && line == first ? byte_order_mark : "";
        const char *end = line == last && !*old_last->end ? "" : line->end;
        *next++ = line->gone ? g_strdup("") : g_strconcat(mark, line->text->str, end, NULL);
    }
    return written;
}

char **lb_rewrite(char *const *texts, const GPtrArray *edits, const LbKeywords *keywords)
{
    const char *after_mark = *texts ? lb_text_after(*texts, byte_order_mark) : NULL;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(free_line);
    LB_EACH_STRING (text, texts)
        g_ptr_array_add(lines, read_line(after_mark && !lines->len ? after_mark : text, keywords));
    LB_EACH (const LbEdit, edit, edits)
        if (!apply(lines, edit))
            return NULL;
    LB_EACH (Line, line, lines)
        if (line->edited)
            write_items(line);
    remove_trackers(lines);
    return write_lines(lines, after_mark);
}
