#include "core/base/visible.h"

#include <stdbool.h>
#include <string.h>

static bool is_forbidden(gunichar c)
{
    return (c < 0x20 && c != '\t' && c != '\n' && c != '\r') || (c >= 0x7f && c <= 0x9f) ||
           c == 0xfffe || c == 0xffff;
}

static bool is_plain(unsigned char byte)
{
    return ((unsigned char)(byte - 0x20) < 0x5f) | (byte == '\n');
}

/* With no early exit, the compiler tests a block at once. */
enum { BLOCK = 32 };
static bool is_plain_block(const char *bytes)
{
    unsigned char odd = 0;
    for (size_t i = 0; i < BLOCK; i++)
        odd |= !is_plain((unsigned char)bytes[i]);
    return !odd;
}

static const char *skip_plain(const char *at, const char *end)
{
    while (end - at >= BLOCK && is_plain_block(at))
        at += BLOCK;
    while (at < end && is_plain((unsigned char)*at))
        at++;
    return at;
}

size_t lb_text_append_visible(GString *out, const char *bytes, size_t length, const char *backslash)
{
    const char *end = bytes + length;
    const char *plain = bytes;
    size_t rewritten = 0;
    for (const char *at = bytes; (at = skip_plain(at, end)) < end;) {
        unsigned char byte = (unsigned char)*at;
        gunichar c = byte < 0x80 ? byte : g_utf8_get_char_validated(at, end - at);
        bool stray = c > 0x10ffff;
        const char *next = stray ? at + 1 : g_utf8_next_char(at);
        if (stray || is_forbidden(c)) {
            g_string_append_len(out, plain, at - plain);
            if (stray)
                g_string_append_printf(out, "%sx%02X", backslash, byte);
            else
                g_string_append_printf(out, "%su%04X", backslash, c);
            plain = next;
            rewritten++;
        }
        at = next;
    }
    g_string_append_len(out, plain, end - plain);
    return rewritten;
}

char *lb_text_line(const char *text)
{
    GString *line = g_string_new(NULL);
    lb_text_append_visible(line, text, strlen(text), "\\");
    return g_strdelimit(g_string_free(line, false), "\t\r\n", ' ');
}
