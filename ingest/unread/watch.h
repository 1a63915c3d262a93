/* Watches a file while the readers try it, for what they would pass over: other runners' results,
 * and signs that the build or the job stopped. */
#pragma once

#include "core/model/source.h"
#include "ingest/io/stream.h"

typedef struct LbWatch LbWatch;

/* `head` is the start of the source's decoded content. */
LbWatch *lb_watch_new(LbSource *source, const char *head);
void lb_watch_free(LbWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbWatch, lb_watch_free)

/* The same bytes as `decoded`, for the readers to take. */
LbStream *lb_watch_stream(LbWatch *watch, LbStream *decoded);
/* A clean line of a log, from outside any test's output. `watch` may be NULL. */
void lb_watch_line(LbWatch *watch, const char *line);
/* Says that a reader took a line as a failing test's. `watch` may be NULL. */
void lb_watch_failed_test(LbWatch *watch);
/* Whether the lines are now the output of a test that an unread runner started. */
bool lb_watch_is_wrapped(const LbWatch *watch);
/* Whether the head shows a format that litboard does not read. */
bool lb_watch_knows_format(const LbWatch *watch);
/* Reads what the readers left of `watched`, and adds what was seen to each source's facts. */
void lb_watch_finish(LbWatch *watch, LbStream *watched, const GPtrArray *by_device);
