#include "ingest/results/xml_references.h"

enum { LOOKAHEAD = 16 };

static bool is_allowed(uint64_t c)
{
    return c == '\t' || c == '\n' || c == '\r' || (c >= 0x20 && c < 0xd800) ||
           (c >= 0xe000 && c < 0xfffe) || (c >= 0x10000 && c <= 0x10ffff);
}

/* Returns where the copy ended, which is past `end` if a reference straddles it. */
static const char *copy_markup(LbStream *stream, GString *out, const char *at, const char *end)
{
    for (const char *found; at < end && (found = memchr(at, '&', (size_t)(end - at)));) {
        g_string_append_len(out, at, found - at);
        bool hex = found[1] == '#' && found[2] == 'x';
        char *after = NULL;
        unsigned base = hex ? 16 : 10;
        uint64_t c = found[1] == '#' ? g_ascii_strtoull(found + 2 + hex, &after, base) : 0;
        if (after && after > found + 2 + hex && *after == ';' && !is_allowed(c)) {
            g_string_append_printf(out, "\\u%04X", (unsigned)c);
            stream->repairs++;
            at = after + 1;
        } else {
            g_string_append_c(out, '&');
            at = found + 1;
        }
    }
    if (at < end)
        g_string_append_len(out, at, end - at);
    return MAX(at, end);
}

/* The state is whether we are in CDATA, where a reference is plain text. */
static bool produce(LbStream *stream, GString *out)
{
    size_t size;
    const char *start = lb_stream_peek(stream->below, (size_t)LOOKAHEAD * 2, &size);
    const char *end = start + (stream->below->ended ? size : size - LOOKAHEAD);
    const char *at = start;
    while (at < end) {
        const char *delimiter = stream->state ? "]]>" : "<![CDATA[";
        const char *found = strstr(at, delimiter);
        const char *stop = found ? found + strlen(delimiter) : end;
        if (stream->state) {
            g_string_append_len(out, at, stop - at);
            at = stop;
        } else {
            at = copy_markup(stream, out, at, stop);
        }
        if (found)
            stream->state = GINT_TO_POINTER(!stream->state);
    }
    lb_stream_skip(stream->below, (size_t)(at - start));
    return size;
}

LbStream *lb_stream_repair_references(LbStream *text)
{
    return lb_stream_new(produce, text, NULL, NULL);
}
