/* Reading through compression and archives, with nothing written to disk. */
#pragma once

#include "ingest/io/stream.h"

/* `member` is the path inside the archive, or NULL if there was no archive. A stream may come with
 * its error set, and is NULL for a folder. `size` is 0 if it is not known. */
typedef void (*LbMemberVisitor)(const char *member, LbStream *bytes, size_t size, void *data);

/* Visits each plain file in `bytes`. An archive inside one counts as a folder. */
void lb_unpack_each(LbStream *bytes, size_t size, LbMemberVisitor visit, void *data);
