/* What git remembers of a tree: its renames, its commits, and the ages of its conditions. */
#pragma once

#include "core/model/tree.h"
#include "ingest/tree/keywords.h"

/* Fills the tree's `renames`, `commits` and `git_history`, and each directive's `since`: when its
 * condition entered the file, however its line has been reworded since. A history that git can read
 * only in part still gives the newer ones. Does nothing if `root` is in no repository. */
void lb_read_git_history(LbTree *tree, const char *root, const LbKeywords *keywords);
