/* The XML formats: one streaming parser, and a dialect chosen by the root element. */
#pragma once

#include "ingest/results/reading.h"

/* Leaves the format unknown, without an error, when the root is not one that we read. */
bool lb_read_xml(LbReading *reading, LbStream *text, GError **error);
