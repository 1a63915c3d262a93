/* The output of vulkaninfo: whole, --summary, and --json as a profile or in the older form. */
#pragma once

#include "ingest/devices/listing.h"

void lb_vulkaninfo_read(LbListing *listing, const char *line);
void lb_vulkaninfo_read_json(LbListing *listing, json_t *document);
