/* What a SYCL suite's lit.cfg.py says of devices and modes before the tests start. */
#pragma once

#include "core/config/config.h"

typedef struct LbLitNotes LbLitNotes;

LbLitNotes *lb_lit_notes_new(const LbConfig *config);
void lb_lit_notes_free(LbLitNotes *notes);
/* Returns whether the line was one of lit's diagnostics. */
bool lb_lit_notes_read(LbLitNotes *notes, const char *line);
/* The notes so far as a source's facts. Starts afresh. */
json_t *lb_lit_notes_take(LbLitNotes *notes);
