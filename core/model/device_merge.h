/* One device from several descriptions. */
#pragma once

#include "core/model/device.h"

/* Adds what `other` knows and `device` does not. */
void lb_device_absorb(LbDevice *device, const LbDevice *other);
/* Likewise from a listing, which also adds to a complete set the families that it is silent on. */
void lb_device_absorb_listed(LbDevice *device, const LbDevice *listed);
/* What holds whichever of the devices it was. */
LbDevice *lb_device_one_of(const GPtrArray *devices);
