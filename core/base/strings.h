/* A list of strings that owns them. Wherever one is read, NULL counts as empty. */
#pragma once

#include "core/base/base.h"

typedef GPtrArray LbStrings;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbStrings, g_ptr_array_unref)

LbStrings *lb_strings_new(void);
LbStrings *lb_strings_copy(const LbStrings *strings);
/* NULL adds nothing. */
void lb_strings_add(LbStrings *strings, const char *text);
void lb_strings_printf(LbStrings *strings, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For short lists: these two search. */
bool lb_strings_have(const LbStrings *strings, const char *text);
void lb_strings_add_once(LbStrings *strings, const char *text);

/* Sorts them and drops repeats. */
void lb_strings_sort(LbStrings *strings);
/* "a, b and 3 more"; `most` 0 lists all. */
char *lb_strings_join(const LbStrings *strings, const char *separator, size_t most);
json_t *lb_strings_json(const LbStrings *strings);
