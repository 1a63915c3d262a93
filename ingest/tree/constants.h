/* The lists that a lit config names first and uses once, as in `config.suffixes = exts`. */
#pragma once

#include "core/base/base.h"

/* By name, the literal that each was given. `statements` are LbStatement. */
GHashTable *lb_find_constants(const GPtrArray *statements);
/* The literal that a value such as `exts` or `set(exts)` stands for; else the value. */
const char *lb_constant_value(GHashTable *constants, const char *value);
