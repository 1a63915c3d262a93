/* Private to store/: one result for each test from the claims of a run's files. */
#pragma once

#include "store/read.h"

typedef struct {
    size_t unplaced; /* xunit claims that could belong to several tests */
    char *dispute;   /* which files disagree about a failure, or NULL; the caller frees it */
} LbMergeDoubts;

/* Rows in order of test id. */
GArray *lb_merge_claims(LbStore *store, const GPtrArray *sources, const json_t *aliases,
                        LbMergeDoubts *doubts);
