/* The output of clinfo: plain, --raw, --list and --json, and that of AMD's program of the name. */
#pragma once

#include "ingest/devices/listing.h"

void lb_clinfo_read(LbListing *listing, const char *line);
void lb_clinfo_read_json(LbListing *listing, json_t *document);
