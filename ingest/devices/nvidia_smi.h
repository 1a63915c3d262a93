/* The output of nvidia-smi: its table, -L, -q, and --query-gpu as CSV. */
#pragma once

#include "ingest/devices/listing.h"

void lb_nvidia_smi_read(LbListing *listing, const char *line);
