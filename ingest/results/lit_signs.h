/* The signs that lit did execute its tests, and all of them, which are kept for the lane's later
 * runs. */
#pragma once

#include "ingest/results/reading.h"

/* `output` is NULL if the file does not give it. */
void lb_lit_signs_note(LbReading *reading, const char *name, const char *code, const char *output);
