/* The feature names that a suite's Python could define. */
#pragma once

#include "core/model/tree.h"

/* Adds the names and prefixes in any Python source. */
void lb_vocabulary_read(LbTreeWords *vocabulary, const char *source);
/* Sorts each list and drops its repeats. */
void lb_vocabulary_sort(LbTreeWords *vocabulary);
