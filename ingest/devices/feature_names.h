/* A plain list of feature names, for one device or, by selector, for several. */
#pragma once

#include "ingest/results/reading.h"

bool lb_read_feature_names(LbReading *reading, const char *text, GError **error);
