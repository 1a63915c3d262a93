/* Joining trees to the tests that results name. */
#pragma once

#include "core/model/tree.h"
#include "store/read.h"

/* What a tree says of one test. Both are NULL if no tree has it. */
typedef struct {
    const LbTreeTest *test;
    const LbTree *tree;
} LbFacts;

/* Gives each tree its suite's name where it lacks one, and each of its tests an `id`. */
void lb_facts_name_tests(LbStore *store, GPtrArray *trees);
/* By test id. */
LbFacts *lb_facts_index(const GPtrArray *trees, size_t test_count);
/* The path, as the user would write it, of a file in the test's tree; NULL is the test itself. */
char *lb_facts_file(const LbFacts *facts, const char *name, const char *file);
