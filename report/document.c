#include "report/document.h"

LbDocument *lb_document_new(LbOutputFormat format, bool colour, bool all)
{
    LbDocument *document = g_new0(LbDocument, 1);
    *document = (LbDocument){.format = format,
                             .colour = colour && format == LB_AS_TEXT,
                             .all = all,
                             .text = g_string_new(NULL)};
    return document;
}

void lb_document_flush(LbDocument *document, bool is_done)
{
    GString *text = document->text;
    const char *end = is_done ? text->str + text->len : memrchr(text->str, '\n', text->len - 1);
    if (!end)
        return;
    g_autofree char *lines = g_strndup(text->str, (size_t)(end - text->str));
    g_autofree char *safe = document->for_ci_log ? lb_text_without_ci_commands(lines) : NULL;
    (void)fputs(safe ? safe : lines, document->out);
    g_string_erase(text, 0, end - text->str);
}

GString *lb_document_finish(LbDocument *document)
{
    GString *text = document->text;
    g_free(document);
    return text;
}

size_t lb_document_limit(const LbDocument *document, size_t most)
{
    return document->all ? 0 : most;
}

size_t lb_document_shown(const LbDocument *document, size_t count, size_t most)
{
    return document->all ? count : MIN(count, most);
}

static void append_markdown(GString *out, const char *text)
{
    size_t digits = strspn(text, "0123456789");
    for (const char *at = text; *at; at++) {
        bool inside_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        bool starts_list = (at == text && strchr("-+=", *at)) ||
                           (digits && at == text + digits && strchr(".)", *at) && at[1] == ' ');
        if (*at == '<' || *at == '>' || *at == '&') {
            g_autofree char *entity = g_markup_escape_text(at, 1);
            g_string_append(out, entity);
            continue;
        }
        if (strchr("\\`*[]|#~$@", *at) || (*at == '_' && !inside_word) || starts_list)
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at == '\n' || *at == '\r' ? ' ' : *at);
    }
}

/* A carriage return would let a test's output write over litboard's own words. */
static void append_plain(GString *out, const char *text)
{
    g_autofree char *shown = strchr(text, '\r') ? lb_text_replace(text, "\r", "\\u000D") : NULL;
    text = shown ? shown : text;
    lb_text_append_visible(out, text, strlen(text), "\\");
}

void lb_document_append(LbDocument *document, LbTone tone, const char *text)
{
    static const char *const colours[] = {"", "32", "1;31", "33", "2", "1"};
    if (document->format == LB_AS_MARKDOWN) {
        const char *emphasis = *text && (tone == LB_BAD || tone == LB_STRONG) ? "**" : "";
        append_markdown(g_string_append(document->text, emphasis), text);
        g_string_append(document->text, emphasis);
    } else if (document->colour && tone != LB_PLAIN) {
        g_string_append_printf(document->text, "\033[%sm", colours[tone]);
        append_plain(document->text, text);
        g_string_append(document->text, "\033[0m");
    } else {
        append_plain(document->text, text);
    }
}

void lb_document_separate(LbDocument *document)
{
    const GString *text = document->text;
    if (text->len > 1 && text->str[text->len - 2] != '\n')
        g_string_append_c(document->text, '\n');
}

static void append_line(LbDocument *document, LbTone tone, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    lb_document_append(document, tone, text);
    g_string_append_c(document->text, '\n');
}

void lb_heading(LbDocument *document, LbTone tone, const char *format, ...)
{
    bool markdown = document->format == LB_AS_MARKDOWN, first = !document->text->len;
    lb_document_separate(document);
    if (markdown) {
        g_string_append(document->text, first ? "## " : "### ");
        tone = LB_PLAIN;
    } else if (tone == LB_PLAIN) {
        tone = LB_STRONG;
    }
    va_list arguments;
    va_start(arguments, format);
    append_line(document, tone, format, arguments);
    va_end(arguments);
    if (markdown)
        lb_document_separate(document);
}

void lb_paragraph(LbDocument *document, LbTone tone, const char *format, ...)
{
    lb_document_separate(document);
    va_list arguments;
    va_start(arguments, format);
    append_line(document, tone, format, arguments);
    va_end(arguments);
    if (document->format == LB_AS_MARKDOWN)
        lb_document_separate(document);
}

static void start_item(LbDocument *document, int depth, LbTone tone, const char *label)
{
    bool markdown = document->format == LB_AS_MARKDOWN;
    g_string_append_printf(document->text, "%*s%s", markdown ? depth * 2 : 2 + depth * 4, "",
                           markdown ? "- " : "");
    if (label) {
        lb_document_append(document, tone, label);
        g_string_append(document->text, ": ");
    }
}

void lb_item(LbDocument *document, int depth, LbTone tone, const char *label, const char *format,
             ...)
{
    start_item(document, depth, tone, label);
    va_list arguments;
    va_start(arguments, format);
    append_line(document, label ? LB_PLAIN : tone, format, arguments);
    va_end(arguments);
}

void lb_linked_item(LbDocument *document, int depth, const char *label, const char *name,
                    const char *url, const char *rest)
{
    GString *out = document->text;
    bool is_link = url && document->format == LB_AS_MARKDOWN;
    start_item(document, depth, LB_FAINT, label);
    g_string_append(out, is_link ? "[" : "");
    lb_document_append(document, LB_PLAIN, name);
    if (is_link) {
        g_string_append_uri_escaped(g_string_append(out, "]("), url, ":/?#@!$&'*+,;=%", false);
        g_string_append_c(out, ')');
    }
    lb_document_append(document, LB_PLAIN, rest ? rest : "");
    if (url && !is_link && !lb_same(url, name))
        g_string_append_printf(out, "  %s", url);
    g_string_append_c(out, '\n');
}

void lb_code_item(LbDocument *document, LbTone tone, const char *text)
{
    if (document->format == LB_AS_MARKDOWN && !strpbrk(text, "`<\r\n"))
        g_string_append_printf(document->text, "- `%s`\n", text);
    else
        lb_item(document, 0, tone, NULL, "%s", text);
}

/* Indented, since no text can end that block as it could a fence. */
void lb_verbatim(LbDocument *document, const char *text)
{
    g_autofree char *copy = g_strchomp(g_strdelimit(g_strdup(text), "\r", ' '));
    char *cursor = copy;
    lb_document_separate(document);
    for (char *line; (line = lb_text_next_line(&cursor));)
        g_string_append_printf(document->text, "%s%s\n", *line ? "    " : "", line);
    lb_document_separate(document);
}

void lb_quoted(LbDocument *document, const char *text)
{
    if (document->format != LB_AS_MARKDOWN || !strchr(text, '<')) {
        lb_verbatim(document, text);
        return;
    }
    g_autofree char *without_entities = lb_text_replace(text, "&", "&amp;");
    g_autofree char *escaped = g_strchomp(lb_text_replace(without_entities, "<", "&lt;"));
    lb_document_separate(document);
    g_string_append_printf(document->text, "<pre>\n%s\n</pre>\n\n", escaped);
}

void lb_more_item(LbDocument *document, int depth, size_t count)
{
    if (count)
        lb_item(document, depth, LB_FAINT, NULL, "and %s more", lb_number((int64_t)count).text);
}

void lb_lines(LbDocument *document, int depth, LbTone tone, const LbStrings *lines, size_t most)
{
    size_t count = lines ? lines->len : 0;
    /* "and 1 more" would take the room of the line that it stands for. */
    size_t shown = count == most + 1 ? count : lb_document_shown(document, count, most);
    for (size_t i = 0; i < shown; i++)
        lb_item(document, depth, tone, NULL, "%s", (const char *)lines->pdata[i]);
    lb_more_item(document, depth, count - shown);
}

void lb_headed_lines(LbDocument *document, LbTone tone, const LbStrings *lines, size_t most,
                     const char *format, ...)
{
    if (!lines->len)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *title = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    lb_heading(document, tone, "%s", title);
    lb_lines(document, 0, LB_PLAIN, lines, most);
}

json_t *lb_truth_json(LbTruth truth)
{
    return truth == LB_UNKNOWN ? json_null() : json_boolean(truth == LB_TRUE);
}

char *lb_value_text(const json_t *value)
{
    if (json_is_integer(value))
        return g_strdup(lb_number(json_integer_value(value)).text);
    if (json_is_real(value))
        return g_strdup(lb_decimal(json_real_value(value), 2).text);
    if (json_is_array(value))
        return lb_json_join(value, ", ", 0);
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "yes" : "no");
    return g_strdup(json_is_string(value) ? json_string_value(value) : "–");
}
