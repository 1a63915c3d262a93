/* Directives that ask for a driver's version, as [driver-minimum] and [driver] describe them. */
#pragma once

#include "core/config/config.h"
#include "core/expr/expr.h"
#include "core/model/device.h"
#include "core/model/tree.h"

/* Whether the device meets the directive `keyword: minimums` of the test. Both may be NULL. */
LbTruth lb_driver_satisfies(const LbConfig *config, const LbDevice *device, const LbTreeTest *test,
                            const char *keyword, const char *minimums);
/* For one that it does not meet: "needs 38583, has 37020". */
char *lb_driver_shortfall(const LbConfig *config, const LbDevice *device, const char *keyword,
                          const char *minimums);
