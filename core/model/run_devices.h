/* What a run's devices say together. Each array holds LbDevice. */
#pragma once

#include "core/model/device.h"

/* Whether any has the feature. Unknown if there are none. */
LbTruth lb_devices_have(const GPtrArray *devices, const char *feature);
/* The features of `these` that `those` are known to lack, sorted. */
LbStrings *lb_devices_missing(const GPtrArray *these, const GPtrArray *those);
/* Their distinct driver versions; empty if none is known. */
char *lb_devices_drivers(const GPtrArray *devices);
/* Their distinct names, likewise. */
char *lb_devices_names(const GPtrArray *devices);
