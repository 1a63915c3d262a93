/* The types that a setting can have, and how each is written. */
#pragma once

#include "core/base/base.h"

typedef enum {
    LB_TYPE_NONE, /* of a key that does not exist */
    LB_TYPE_TEXT,
    LB_TYPE_FLAG,
    LB_TYPE_COUNT,
    LB_TYPE_NUMBER,
    LB_TYPE_PERCENT,
    LB_TYPE_DURATION,
    LB_TYPE_DATE,
    LB_TYPE_PATTERN,
    LB_TYPE_GLOBS,
} LbSettingType;

/* Checks `text`, and sets `value` if the type has one: 0 or 1 for a flag, seconds for a time. */
bool lb_setting_type_read(LbSettingType type, const char *text, double *value, GError **error);
