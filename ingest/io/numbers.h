/* Counts and times, as runners write them. */
#pragma once

#include "core/base/base.h"

/* The number that `text` starts with, held between 0 and INT32_MAX. NULL is 0. */
int64_t lb_count_parse(const char *text);

/* "1.5", "3,725.25", "0,160", "41.5us", "00:00:04.3". Negative when unknown or ambiguous. */
double lb_seconds_parse(const char *text);
double lb_seconds_of_json(const json_t *value);
