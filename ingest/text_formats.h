/* The formats that are neither XML nor JSON. */
#pragma once

#include "ingest/results/reading.h"

/* Leaves the format unknown, without an error, for text that holds no results and no devices. */
bool lb_read_text(LbReading *reading, LbStream *text, GError **error);
/* For the whole text of a file that is meant to give a lane's features. */
bool lb_read_device_text(LbReading *reading, const char *text, GError **error);
