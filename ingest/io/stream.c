#include "ingest/io/stream.h"

#include "ingest/io/bounds.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 64 * 1024 };

LbStream *lb_stream_new(LbProducer produce, LbStream *below, void *state, GDestroyNotify free_state)
{
    LbStream *stream = g_new0(LbStream, 1);
    stream->produce = produce;
    stream->below = below;
    stream->state = state;
    stream->free_state = free_state;
    stream->buffer = g_string_new(NULL);
    return stream;
}

void lb_stream_free(LbStream *stream)
{
    if (!stream)
        return;
    if (stream->free_state)
        stream->free_state(stream->state);
    g_string_free(stream->buffer, true);
    g_clear_error(&stream->error);
    g_free(stream);
}

static bool produce_from_file(LbStream *stream, GString *out)
{
    size_t before = out->len;
    g_string_set_size(out, before + CHUNK);
    ssize_t count = read(GPOINTER_TO_INT(stream->state), out->str + before, CHUNK);
    int cause = errno;
    g_string_truncate(out, before + (size_t)MAX(count, 0));
    if (count < 0 && cause != EINTR)
        return lb_fail(&stream->error, "cannot read it: %s", g_strerror(cause));
    return count != 0;
}

static void close_descriptor(void *descriptor)
{
    if (GPOINTER_TO_INT(descriptor) > STDIN_FILENO)
        close(GPOINTER_TO_INT(descriptor));
}

LbStream *lb_stream_open(const char *path)
{
    int descriptor = lb_same(path, "-") ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    int cause = errno;
    LbStream *stream =
        lb_stream_new(produce_from_file, NULL, GINT_TO_POINTER(descriptor), close_descriptor);
    if (descriptor < 0)
        stream->ended = !lb_fail(&stream->error, "cannot open it: %s", g_strerror(cause));
    return stream;
}

LbStream *lb_stream_of_bytes(const void *bytes, size_t size)
{
    LbStream *stream = lb_stream_new(NULL, NULL, NULL, NULL);
    g_string_append_len(stream->buffer, size ? bytes : "", (gssize)size);
    stream->ended = true;
    return stream;
}

int lb_stream_seekable_descriptor(const LbStream *stream)
{
    struct stat status;
    int descriptor = GPOINTER_TO_INT(stream->state);
    if (stream->produce != produce_from_file || fstat(descriptor, &status) != 0)
        return -1;
    return S_ISREG(status.st_mode) ? descriptor : -1;
}

static void produce_more(LbStream *stream)
{
    size_t before = stream->buffer->len;
    stream->ended = !stream->produce(stream, stream->buffer);
    stream->produced += stream->buffer->len - before;
    if (stream->ended && stream->below && stream->below->error) {
        g_clear_error(&stream->error);
        stream->error = g_error_copy(stream->below->error);
    }
    if (!stream->ended && stream->produced > LB_LARGEST_ARCHIVE)
        stream->ended = !lb_fail(&stream->error, "unpacks to more than the limit of %zu GiB",
                                 LB_LARGEST_ARCHIVE / LB_GIB);
}

const char *lb_stream_peek(LbStream *stream, size_t wanted, size_t *size)
{
    if (stream->buffer->len - stream->consumed < wanted && !stream->ended) {
        g_string_erase(stream->buffer, 0, (gssize)stream->consumed);
        stream->consumed = 0;
        while (stream->buffer->len < wanted && !stream->ended)
            produce_more(stream);
    }
    *size = stream->buffer->len - stream->consumed;
    return stream->buffer->str + stream->consumed;
}

char *lb_stream_copy_head(LbStream *stream)
{
    size_t size;
    const char *start = lb_stream_peek(stream, LB_HEAD_SIZE, &size);
    return g_strndup(start, MIN(size, LB_HEAD_SIZE));
}

void lb_stream_skip(LbStream *stream, size_t size)
{
    stream->consumed += size;
}

void lb_stream_drain(LbStream *stream)
{
    for (size_t size = 1; size; lb_stream_skip(stream, size))
        lb_stream_peek(stream, 1, &size);
}

bool lb_stream_read_line(LbStream *stream, GString *line, size_t longest, bool *terminated)
{
    g_string_truncate(line, 0);
    const char *newline = NULL;
    size_t size = 1, total = 0;
    while (size && !newline) {
        const char *bytes = lb_stream_peek(stream, 1, &size);
        newline = memchr(bytes, '\n', size);
        size_t length = newline ? (size_t)(newline - bytes) : size;
        g_string_append_len(line, bytes, (gssize)MIN(length, longest - line->len));
        lb_stream_skip(stream, length + (newline != NULL));
        total += length;
    }
    const char *valid_end;
    if (total > longest && !g_utf8_validate(line->str, (gssize)line->len, &valid_end))
        g_string_truncate(line, (size_t)(valid_end - line->str));
    while (line->len && line->str[line->len - 1] == '\r')
        g_string_truncate(line, line->len - 1);
    *terminated = newline != NULL;
    return total || newline;
}

char *lb_stream_read_all(LbStream *stream, size_t largest, GError **error)
{
    size_t size;
    const char *bytes = lb_stream_peek(stream, largest + 1, &size);
    if (stream->error)
        g_propagate_error(error, g_error_copy(stream->error));
    else if (size > largest)
        lb_fail(error, "larger than the limit of %zu MiB", largest / LB_MIB);
    else
        return g_strndup(bytes, size);
    return NULL;
}
