#pragma once

#include "core/base/json.h"

/* Adds the tree's `renames`, and `since` to each directive: when its condition entered the file,
 * however its line has been reworded since. Does nothing where git has no history of `root`. */
void lb_read_git_history(json_t *tree, const char *root);
