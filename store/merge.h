/* Private to store/: one result for each test from the claims of a run's files. */
#pragma once

#include "store/read.h"

/* Rows in order of test id. `unplaced` counts xunit claims that could belong to several tests. */
GArray *lb_merge_claims(LbStore *store, const GPtrArray *sources, const json_t *aliases,
                        size_t *unplaced);

/* The devices that may have run the tests. */
GPtrArray *lb_merge_devices(const GPtrArray *sources, const char *selector);

/* Why the files do not show a whole run, or NULL. */
char *lb_merge_problem(const GPtrArray *sources, const int64_t *counts);

/* Rewrites everything that is derived from a run's files. */
void lb_derive_run(LbStore *store, int64_t run, const json_t *aliases);
