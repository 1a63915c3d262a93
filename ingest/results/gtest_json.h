/* GoogleTest's JSON. */
#pragma once

#include "ingest/results/reading.h"

/* Sets the format if the document is its own, and else does nothing. */
bool lb_read_gtest_json(LbReading *reading, json_t *document, GError **error);
