/* The output of rocminfo. The host's processors are agents too, but run no kernels. */
#pragma once

#include "ingest/devices/listing.h"

void lb_rocminfo_read(LbListing *listing, const char *line);
