/* Run-time checks for features, followed through a test's own includes. */
#pragma once

#include "core/base/json.h"
#include "core/config/config.h"

typedef struct LbGuardFinder LbGuardFinder;

LbGuardFinder *lb_guard_finder_new(const char *root, const LbConfig *config);
void lb_guard_finder_free(LbGuardFinder *finder);

/* Sets the `guards` and `includes` of the test at `path`, whose text is `source`. */
void lb_find_guards(LbGuardFinder *finder, json_t *test, const char *path, const char *source);
