/* Bytes to visible UTF-8 text. */
#pragma once

#include "ingest/io/stream.h"

/* Fails if a file of this size, unpacked, is past the limit. */
bool lb_check_file_size(size_t size, GError **error);

/* UTF-8 without a byte order mark. The mark alone decides the encoding. */
LbStream *lb_stream_decode(LbStream *bytes);

/* Stray bytes and control characters as text; see lb_text_append_visible. */
LbStream *lb_stream_make_visible(LbStream *decoded, const char *backslash);

/* All of a small file as visible text. The error names the file. */
char *lb_read_text_file(const char *path, GError **error);
