#include "core/base/text.h"

void lb_text_strip_colour(char *text)
{
    static const char opening[] = "\\u001B[";
    char *to = strstr(text, opening);
    if (!to)
        return;
    for (const char *from = to; *from;) {
        const char *code = *from == '\\' ? lb_text_after(from, opening) : NULL;
        if (code)
            code += strspn(code, "0123456789;:?");
        if (code && g_ascii_isalpha(*code))
            from = code + 1;
        else
            *to++ = *from++;
    }
    *to = '\0';
}

size_t lb_text_character_start(const char *text, size_t offset)
{
    while (offset && (text[offset] & 0xc0) == 0x80)
        offset--;
    return offset;
}

char *lb_text_shorten(const char *text, size_t bytes)
{
    if (strnlen(text, bytes + 1) <= bytes)
        return g_strdup(text);
    return g_strdup_printf("%.*s…", (int)lb_text_character_start(text, bytes), text);
}

void lb_text_append_gap(GString *text, size_t bytes)
{
    g_string_append_printf(text, "\n[litboard: %s left out]\n",
                           lb_count((int64_t)bytes, "byte").text);
}

char *lb_text_head_and_tail(const char *text, size_t bytes, size_t dropped)
{
    size_t length = strlen(text);
    if (length <= bytes)
        return g_strdup(text);
    size_t head = lb_text_character_start(text, bytes / 2);
    size_t tail = lb_text_character_start(text, length - bytes / 2);
    GString *kept = g_string_new_len(text, (gssize)head);
    lb_text_append_gap(kept, tail - head + dropped);
    return g_string_free(g_string_append(kept, text + tail), false);
}

char *lb_text_next_line(char **cursor)
{
    char *line = *cursor;
    if (!line || !*line)
        return NULL;
    char *end = strchrnul(line, '\n');
    *cursor = *end ? end + 1 : end;
    while (end > line && end[-1] == '\r')
        end--;
    *end = '\0';
    return line;
}

size_t lb_text_end_lines(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (*from != '\r') {
            *to++ = *from;
            continue;
        }
        *to++ = '\n';
        from += from[1] == '\n';
    }
    *to = '\0';
    return (size_t)(to - text);
}

char *lb_text_as_typed(const char *text)
{
    enum { ZERO_WIDTH_SPACE = 0x200b, BYTE_ORDER_MARK = 0xfeff };
    GString *plain = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (c != ZERO_WIDTH_SPACE && c != BYTE_ORDER_MARK)
            g_string_append_unichar(plain,
                                    g_unichar_type(c) == G_UNICODE_SPACE_SEPARATOR ? ' ' : c);
    }
    lb_text_end_lines(plain->str);
    return g_string_free(plain, false);
}

char **lb_text_split(const char *text, const char *separators)
{
    char **pieces = g_strsplit_set(text ? text : "", separators, -1);
    size_t kept = 0;
    for (size_t i = 0; pieces[i]; i++) {
        if (*g_strstrip(pieces[i]))
            pieces[kept++] = pieces[i];
        else
            g_free(pieces[i]);
    }
    pieces[kept] = NULL;
    return pieces;
}

char *lb_text_replace(const char *text, const char *old, const char *replacement)
{
    g_auto(GStrv) pieces = g_strsplit(text, old, -1);
    return g_strjoinv(replacement, pieces);
}

char *lb_text_without_ci_commands(const char *text)
{
    static GRegex *command;
    /* The runner trims Unicode's spaces too; these are the first bytes of those. */
    lb_regex(
        &command,
        "(?m)^((?:[ \\t]|\\xc2\\xa0|[\\xe1-\\xe3][\\x80\\x81\\x9a].)*+)(::)|(##(?:vso)?)(\\[)");
    return g_regex_replace(command, text, -1, 0, "\\1\\3\\\\\\2\\4", 0, NULL);
}

void lb_text_set(char **slot, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*slot);
    *slot = copy;
}

const char *lb_keep(GStringChunk *chunk, const char *text)
{
    return text ? g_string_chunk_insert_const(chunk, text) : NULL;
}

size_t lb_text_distance(const char *a, const char *b)
{
    enum { LONGEST = 80 };
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST || columns > LONGEST)
        return LONGEST;
    uint8_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1U;
                best = MIN(best, (size_t)cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}
