/* Finds which of many globs could match a text, without trying each. */
#pragma once

#include "core/base/base.h"

typedef struct LbGlobIndex LbGlobIndex;

LbGlobIndex *lb_glob_index_new(void);
void lb_glob_index_free(LbGlobIndex *index);
void lb_glob_index_add(LbGlobIndex *index, const char *glob, guint number);
/* Appends the number of every glob that matches, and of a few that only begin or end alike. */
void lb_glob_index_find(const LbGlobIndex *index, const char *text, GArray *numbers);
