/* Private to store/: one result for each test from the claims of a run's files. */
#pragma once

#include "store/read.h"

typedef struct {
    size_t unplaced;  /* xunit claims that could belong to several tests */
    size_t overruled; /* failures that a more trusted format denies */
} LbMergeDoubts;

/* Rows in order of test id. */
GArray *lb_merge_claims(LbStore *store, const GPtrArray *sources, const json_t *aliases,
                        LbMergeDoubts *doubts);

/* The devices that may have run the tests. */
GPtrArray *lb_merge_devices(const GPtrArray *sources, const char *selector);

/* Why the files do not show a whole run, or NULL. */
char *lb_merge_problem(const GPtrArray *sources, const int64_t *counts);

/* Rewrites everything that is derived from a run's files. Returns how many failures were overruled.
 */
size_t lb_derive_run(LbStore *store, int64_t run, const json_t *aliases);
