/* Which sections and keys a config may have, and their types. */
#pragma once

#include "core/config/ini.h"
#include "core/config/setting_type.h"

/* The error names `path` and the line. A section of the user's may refer to a built-in one. */
bool lb_schema_check(const LbIni *user, const LbIni *built_in, const char *path, GError **error);
/* With `key` NULL, that of any key of the kind. */
LbSettingType lb_schema_type(const char *kind, const char *key);

/* A count, a percentage, a duration in seconds or a date; -1 if the section is NULL or lacks it. */
double lb_setting_number(const LbSection *section, const char *key);
bool lb_setting_flag(const LbSection *section, const char *key);
