/* OpenCL-CTS: one binary's run, clvk's merged runs, and the CTS's own nested expectations. */
#pragma once

#include "ingest/results/reading.h"

/* Sets the format if the document is its own, and else does nothing. */
bool lb_read_opencl_cts(LbReading *reading, json_t *document, GError **error);
