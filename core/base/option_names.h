/* Which options exist. */
#pragma once

#include "core/base/base.h"

/* Fails unless some command has this option. The error suggests the nearest name. */
bool lb_option_name_check(const char *name, GError **error);

/* Those that describe the results given with "passed". It ends with NULL. */
extern const char *const lb_trial_options[];
