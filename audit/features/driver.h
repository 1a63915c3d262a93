/* Directives that ask for a driver's version, as [driver-minimum] and [driver] describe them. */
#pragma once

#include "core/config/config.h"
#include "core/expr/expr.h"
#include "core/model/device.h"

/* Whether the device, which may be NULL, meets the directive `keyword: minimums`. */
LbTruth lb_driver_satisfies(const LbConfig *config, const LbDevice *device, const char *keyword,
                            const char *minimums);
