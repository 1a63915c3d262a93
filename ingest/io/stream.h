/* Bytes pulled a chunk at a time through layers: a file, its unpacking, its decoding. */
#pragma once

#include "core/base/base.h"

typedef struct LbStream LbStream;

/* Appends some bytes to `out`, perhaps none; false at the end or after setting the error. */
typedef bool (*LbProducer)(LbStream *stream, GString *out);

struct LbStream {
    LbProducer produce;
    LbStream *below; /* borrowed; its error becomes this one's */
    void *state;
    GDestroyNotify free_state;
    GString *buffer;
    size_t consumed, produced;
    size_t repairs; /* characters that this layer rewrote */
    bool ended;
    GError *error;
};

LbStream *lb_stream_new(LbProducer produce, LbStream *below, void *state,
                        GDestroyNotify free_state);
void lb_stream_free(LbStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbStream, lb_stream_free)

/* "-" is standard input. A failure to open shows as the stream's error. */
LbStream *lb_stream_open(const char *path);
LbStream *lb_stream_of_bytes(const void *bytes, size_t size);
/* The descriptor under a stream from lb_stream_open if it can seek, else -1. */
int lb_stream_seekable_descriptor(const LbStream *stream);

/* At least `wanted` unconsumed bytes, unless the stream ends first. A NUL follows them. */
const char *lb_stream_peek(LbStream *stream, size_t wanted, size_t *size);
/* The start of the text, by which its format is told. Nothing is consumed. */
char *lb_stream_copy_head(LbStream *stream);
void lb_stream_skip(LbStream *stream, size_t size);
void lb_stream_drain(LbStream *stream);
/* Without its line ending. False at the end. An overlong line keeps only its start. */
bool lb_stream_read_line(LbStream *stream, GString *line, size_t longest, bool *terminated);
/* Fails past `largest` bytes. */
char *lb_stream_read_all(LbStream *stream, size_t largest, GError **error);
