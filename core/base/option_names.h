/* Which options exist. */
#pragma once

#include "core/base/base.h"

/* Fails unless some command has this option. The error suggests the nearest name. */
bool lb_option_name_check(const char *name, GError **error);
