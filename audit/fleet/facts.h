/* Joining trees to the tests that results name. */
#pragma once

#include "store/read.h"

/* What a tree says of one test; see ingest/tree/scan.h. Both are NULL if no tree has it. */
typedef struct {
    const json_t *test, *tree;
} LbFacts;

/* Gives each tree its suite's name where it lacks one, an index `included_by`, and each
 * of its tests an `id`. */
void lb_facts_name_tests(LbStore *store, json_t *trees);
/* By test id. */
LbFacts *lb_facts_index(const json_t *trees, size_t test_count);
/* The path, as the user would write it, of a file in the test's tree; NULL is the test itself. */
char *lb_facts_file(const LbFacts *facts, const char *name, const char *file);
