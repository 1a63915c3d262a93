/* GoogleTest's JSON, and what its XML has in common with it. */
#pragma once

#include "ingest/results/reading.h"

/* Sets the format if the document is its own, and else does nothing. */
bool lb_read_gtest_json(LbReading *reading, json_t *document, GError **error);

/* A test that a global environment skipped is reported as completed, at the epoch. */
bool lb_gtest_never_started(const char *timestamp);
/* Warns, and returns the reason to record. */
const char *lb_gtest_warn_never_started(LbReading *reading);
bool lb_gtest_refuse_listing(GError **error);
