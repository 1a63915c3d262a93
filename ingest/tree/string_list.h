/* Short lists that own their strings. Where one is only read, NULL counts as empty. */
#pragma once

#include "core/base/base.h"

GPtrArray *lb_strings_new(void);
GPtrArray *lb_strings_copy(const GPtrArray *strings);
bool lb_strings_have(const GPtrArray *strings, const char *text);
void lb_strings_add_once(GPtrArray *strings, const char *text);
