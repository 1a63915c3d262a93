/* A test's directives, exactly as lit reads them. */
#pragma once

#include "core/model/tree.h"
#include "ingest/tree/keywords.h"

/* Adds to the test's directives, and fills its `error`, `runs_if` and `no_run`. Returns how many
 * lines lit reads before any END. */
size_t lb_read_directives(LbTreeTest *test, char **lines, const LbKeywords *keywords,
                          const LbConfig *config);
