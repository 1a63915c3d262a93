/* Device selectors, such as "level_zero:gpu". */
#pragma once

#include "core/config/config.h"
#include "core/model/device.h"

/* Whether a selector such as "opencl:*" or "cuda:gpu;hip:gpu" covers the device. */
bool lb_device_selected(const LbDevice *device, const char *selectors);
/* The backend of a selector, without its vendor prefix or adapter version. */
char *lb_selector_backend(const char *selector);

/* A device known only by its selector. With a config, other backends and types count as absent. */
LbDevice *lb_device_from_selector(const char *selector, const LbConfig *config);
