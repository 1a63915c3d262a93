/* The output of glxinfo and wglinfo, which piglit keeps with a run of OpenGL tests. */
#pragma once

#include "ingest/devices/listing.h"

void lb_glxinfo_read(LbListing *listing, const char *line);
