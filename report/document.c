#include "report/document.h"

LbDocument *lb_document_new(LbOutputFormat format, bool colour, bool all)
{
    LbDocument *document = g_new0(LbDocument, 1);
    *document = (LbDocument){format,
                             colour && format == LB_AS_TEXT,
                             all,
                             g_string_new(NULL),
                             g_ptr_array_new_with_free_func(g_free),
                             g_byte_array_new(),
                             0};
    return document;
}

GString *lb_document_finish(LbDocument *document)
{
    GString *text = document->text;
    g_ptr_array_unref(document->cells);
    g_byte_array_unref(document->tones);
    g_free(document);
    return text;
}

size_t lb_document_limit(const LbDocument *document, size_t most)
{
    return document->all ? 0 : most;
}

static void append_markdown(GString *out, const char *text)
{
    size_t digits = strspn(text, "0123456789");
    for (const char *at = text; *at; at++) {
        bool inside_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        bool starts_list = (at == text && strchr("-+=", *at)) ||
                           (digits && at == text + digits && strchr(".)", *at) && at[1] == ' ');
        if (*at == '<' || *at == '>' || *at == '&') {
            g_string_append(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
            continue;
        }
        if (strchr("\\`*[]|#~$@", *at) || (*at == '_' && !inside_word) || starts_list)
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at == '\n' || *at == '\r' ? ' ' : *at);
    }
}

void lb_document_append(LbDocument *document, LbTone tone, const char *text)
{
    static const char *const colours[] = {"", "32", "1;31", "33", "2", "1"};
    if (document->format == LB_AS_MARKDOWN) {
        const char *emphasis = *text && (tone == LB_BAD || tone == LB_STRONG) ? "**" : "";
        append_markdown(g_string_append(document->text, emphasis), text);
        g_string_append(document->text, emphasis);
    } else if (document->colour && tone != LB_PLAIN) {
        g_string_append_printf(document->text, "\033[%sm%s\033[0m", colours[tone], text);
    } else {
        g_string_append(document->text, text);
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
    g_string_append(document->text, !markdown ? "" : first ? "## " : "### ");
    va_list arguments;
    va_start(arguments, format);
    append_line(document,
                markdown           ? LB_PLAIN
                : tone == LB_PLAIN ? LB_STRONG
                                   : tone,
                format, arguments);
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

void lb_item(LbDocument *document, int depth, LbTone tone, const char *label, const char *format,
             ...)
{
    bool markdown = document->format == LB_AS_MARKDOWN;
    g_string_append_printf(document->text, "%*s%s", markdown ? depth * 2 : 2 + depth * 4, "",
                           markdown ? "- " : "");
    if (label) {
        lb_document_append(document, tone, label);
        g_string_append(document->text, ": ");
    }
    va_list arguments;
    va_start(arguments, format);
    append_line(document, label ? LB_PLAIN : tone, format, arguments);
    va_end(arguments);
}

void lb_items(LbDocument *document, int depth, LbTone tone, const json_t *strings, size_t most)
{
    size_t count = json_array_size(strings),
           shown = document->all || count <= most + 1 ? count : most;
    for (size_t i = 0; i < shown; i++)
        lb_item(document, depth, tone, NULL, "%s", json_string_value(json_array_get(strings, i)));
    if (shown < count)
        lb_item(document, depth, LB_FAINT, NULL, "and %s more",
                lb_number((int64_t)(count - shown)).text);
}

char *lb_value_text(const json_t *value)
{
    if (json_is_integer(value))
        return g_strdup(lb_number(json_integer_value(value)).text);
    if (json_is_real(value))
        return g_strdup(lb_decimal(json_real_value(value), 2).text);
    if (json_is_array(value))
        return lb_json_join(value, ", ", 0);
    return g_strdup(json_is_string(value)  ? json_string_value(value)
                    : json_is_true(value)  ? "yes"
                    : json_is_false(value) ? "no"
                                           : "–");
}
