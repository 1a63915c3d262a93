/* The latest commits of a tree's repository, kept to say what lies between two builds. */
#pragma once

#include "core/model/tree.h"

/* Fills the tree's `commits` and `git_folder`. `root` is in a repository. */
void lb_read_git_commits(LbTree *tree, const char *root);
