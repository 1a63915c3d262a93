#include "ingest/io/decode.h"

#include "core/base/text.h"
#include "ingest/io/bounds.h"

bool lb_check_file_size(size_t size, GError **error)
{
    return size <= LB_LARGEST_FILE ||
           lb_fail(error, "larger than the limit of %zu GiB for one file",
                   LB_LARGEST_FILE / LB_GIB);
}

/* The state is the name of the encoding, or NULL for UTF-8. */
static bool produce_decoded(LbStream *stream, GString *out)
{
    size_t size, used, length;
    const char *bytes = lb_stream_peek(stream->below, 4, &size);
    if (!stream->state) {
        g_string_append_len(out, bytes, (gssize)size);
        lb_stream_skip(stream->below, size);
        return size && lb_check_file_size(stream->produced, &stream->error);
    }
    g_autofree char *text =
        g_convert(bytes, (gssize)size, "UTF-8", stream->state, &used, &length, NULL);
    if (!text)
        return lb_fail(&stream->error, "marked as UTF-16, and is not");
    g_string_append_len(out, text, (gssize)length);
    lb_stream_skip(stream->below, used);
    return used && lb_check_file_size(stream->produced, &stream->error);
}

LbStream *lb_stream_decode(LbStream *bytes)
{
    static const struct {
        const char *mark, *encoding;
    } marks[] = {
        {"\xef\xbb\xbf", NULL}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}, {"", NULL}};
    size_t size, found = 0;
    const char *head = lb_stream_peek(bytes, 3, &size);
    while (!lb_text_after(head, marks[found].mark))
        found++;
    lb_stream_skip(bytes, strlen(marks[found].mark));
    return lb_stream_new(produce_decoded, bytes, (void *)marks[found].encoding, NULL);
}

static bool produce_visible(LbStream *stream, GString *out)
{
    enum { LONGEST_CHARACTER = 4 };
    size_t size;
    const char *bytes = lb_stream_peek(stream->below, LONGEST_CHARACTER + 1, &size);
    /* A character that the chunk may have split waits for the next one. */
    size_t whole = size;
    for (size_t back = 1; !stream->below->ended && back < LONGEST_CHARACTER && whole == size;
         back++)
        if ((bytes[size - back] & 0xc0) == 0xc0)
            whole = size - back;
    stream->repairs += lb_text_append_visible(out, bytes, whole, stream->state);
    lb_stream_skip(stream->below, whole);
    return whole;
}

LbStream *lb_stream_make_visible(LbStream *decoded, const char *backslash)
{
    return lb_stream_new(produce_visible, decoded, (void *)backslash, NULL);
}

char *lb_read_text_file(const char *path, GError **error)
{
    g_autoptr(LbStream) bytes = lb_stream_open(path);
    g_autoptr(LbStream) decoded = lb_stream_decode(bytes);
    g_autoptr(LbStream) visible = lb_stream_make_visible(decoded, "\\");
    char *text = lb_stream_read_all(visible, LB_LARGEST_SMALL_FILE, error);
    if (!text)
        g_prefix_error(error, "%s: ", path);
    return text;
}
