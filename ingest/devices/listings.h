/* Finds the listings of every tool that describes devices, in text that is fed a line at a time or
 * in a JSON document. */
#pragma once

#include "core/config/config.h"
#include "core/model/source.h"

typedef struct LbListings LbListings;

LbListings *lb_listings_new(const LbConfig *config);
void lb_listings_read(LbListings *listings, const char *line, bool terminated);
void lb_listings_read_json(LbListings *listings, json_t *document);
/* Frees the reader, and puts any devices in `facts` as "listed". Returns the format of a tool whose
 * listing was there, if only to say that there are no devices; or else LB_FORMAT_UNKNOWN. */
LbFormat lb_listings_finish(LbListings *listings, json_t *facts);

/* The tool that begins a line so when it finds no device; else LB_FORMAT_UNKNOWN. */
LbFormat lb_tool_that_failed(const char *line);
