/* lit's part of a log: its runs, and the notes before them. */
#pragma once

#include "ingest/results/reading.h"

typedef struct LbLitLog LbLitLog;

LbLitLog *lb_lit_log_new(LbReading *reading);
/* Returns whether the line was lit's. */
bool lb_lit_log_read(LbLitLog *log, const char *line, bool terminated);
/* Whether the output of one of lit's tests may still be going on. */
bool lb_lit_log_is_in_output(const LbLitLog *log);
/* Fills the reading, and sets its format if any of the log was lit's. Frees `log`. */
void lb_lit_log_finish(LbLitLog *log);
