/* Run-time checks for features, followed through a test's own includes. */
#pragma once

#include "core/config/config.h"
#include "core/model/tree.h"

typedef struct LbGuardFinder LbGuardFinder;

LbGuardFinder *lb_guard_finder_new(const char *root, const LbConfig *config);
void lb_guard_finder_free(LbGuardFinder *finder);

/* Adds the guards that the test reaches, and the files that it includes. `source` is its text. */
void lb_find_guards(LbGuardFinder *finder, LbTreeTest *test, const char *source);
