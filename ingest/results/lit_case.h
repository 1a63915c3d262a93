/* One result in lit's JSON, resultdb or log. */
#pragma once

#include "ingest/results/reading.h"

/* Adds it, and notes what its output shows of the run. That is NULL if the file does not give it.
 */
void lb_lit_add_case(LbReading *reading, LbCase test, const char *code);
