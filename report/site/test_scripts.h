#pragma once

#include "report/site/grid.h"

/* Packed scripts, each of `tests_per_script` rows. */
GPtrArray *lb_test_scripts(const LbGrid *grid, size_t *tests_per_script);
