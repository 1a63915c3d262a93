/* The matrix as data for its page: every name, and one character for each cell. */
#pragma once

#include "report/site/grid.h"

/* Where the packed scripts are: arrays of paths, which are null in a single file. */
typedef struct {
    const json_t *tests, *builds, *lists;
    size_t tests_per_script;
} LbScriptPaths;

GString *lb_matrix_script(const LbGrid *grid, const LbScriptPaths *paths);
