/* The feature names that a suite's Python could define. */
#pragma once

#include "core/model/tree.h"

/* Adds the names and prefixes in any Python source. What a local config only asks for is
 * left out, so that it is checked like the names in a test. */
void lb_vocabulary_read(LbTreeWords *vocabulary, const char *source, bool is_local);
/* Sorts each list and drops its repeats. */
void lb_vocabulary_sort(LbTreeWords *vocabulary);
