/* The lists that sycl-ls prints, and lit's notes repeat, as features. */
#pragma once

#include "core/config/config.h"
#include "core/model/device.h"

/* `convention` names the prefix: "aspect-prefix". The device then knows that whole family. */
void lb_device_add_listed(LbDevice *device, const LbConfig *config, const char *convention,
                          const char *list);
