/* A file that describes devices: a list of features, a tool's listing, or lit's notes. */
#pragma once

#include "core/config/config.h"
#include "core/model/source.h"

/* The devices of a file that an option names. The error names the file. */
LbSource *lb_read_device_file(const char *path, const LbConfig *config, GError **error);
/* Its devices, of which there must be one. */
GPtrArray *lb_read_devices(const char *path, const LbConfig *config, GError **error);
