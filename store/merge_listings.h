/* Private to store/: joins what several tools list of a machine, so that each device comes once. */
#pragma once

#include "core/model/device.h"

/* Whether two tools could give these names to one piece of hardware. */
bool lb_names_one_device(const char *a, const char *b);
/* `entries` are in a fixed order. In the result, `api` has every API that a device was seen by. */
GPtrArray *lb_merge_listings(const GPtrArray *entries);
