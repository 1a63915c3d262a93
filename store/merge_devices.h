/* Private to store/: a run's devices from what each of its files says of them. */
#pragma once

#include "store/read.h"

/* The devices that may have run the tests. */
GPtrArray *lb_merge_devices(const GPtrArray *sources, const char *selector);
