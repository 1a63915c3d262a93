/* The JSON formats. */
#pragma once

#include "ingest/results/reading.h"

/* Leaves the format unknown, without an error, for JSON that holds no results. */
bool lb_read_json(LbReading *reading, LbStream *text, GError **error);
