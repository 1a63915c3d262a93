/* One program's TAP. The tests are the results that have no subtests, named after their parents. */
#pragma once

#include "ingest/results/reading.h"
#include "ingest/results/tap_line.h"

typedef struct LbTapStream LbTapStream;

/* `script` is the name that a harness gave it, or NULL. `names` counts the uses of each name in the
 * file; both it and `reading` are borrowed until the end. */
LbTapStream *lb_tap_stream_new(LbReading *reading, const char *script, GHashTable *names);
/* Whether the line can only be the start of another program's stream. */
bool lb_tap_stream_ends_before(const LbTapStream *stream, const LbTapLine *line);
/* Whether the line is the result that completes the plan. */
bool lb_tap_stream_is_last(const LbTapStream *stream, const LbTapLine *line);
/* Returns whether the line is part of the stream. */
bool lb_tap_stream_read(LbTapStream *stream, const LbTapLine *line, const char *text);
/* Says that its harness called the script passed or failed. */
void lb_tap_stream_judge(LbTapStream *stream, LbStatus status, const char *reason);
/* Adds its tests, unless its lines were too few to be surely TAP, and frees it. */
void lb_tap_stream_finish(LbTapStream *stream);
