/* Console text: lit's runs, and any sycl-ls output between them. */
#pragma once

#include "ingest/results/reading.h"

/* Leaves the format unknown if the text has neither. */
void lb_read_log(LbReading *reading, LbStream *text);
