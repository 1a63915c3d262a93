/* Finds the lit suites at a folder and reads each into an LbTree, without running any of it. */
#pragma once

#include "core/config/config.h"
#include "core/model/tree.h"

/* Appends a tree for each suite in or around `folder` to `trees`, which is from lb_trees_new. */
bool lb_scan_trees(const char *folder, const LbConfig *config, bool with_git, GPtrArray *trees,
                   LbNotifier *notifier, GError **error);
/* The root of the suite that an absolute path is in, or NULL. */
char *lb_find_suite_around(const char *folder);
