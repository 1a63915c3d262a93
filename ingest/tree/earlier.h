/* A folder of tests as it stood before a change, which git still has. */
#pragma once

#include "core/config/config.h"
#include "core/model/tree.h"

/* Appends the suites that `folder` held at the last commit that `revision` and HEAD share, with the
 * roots that they would have today. `renames` gains the later path of each file that has been
 * renamed since, by its earlier one; both are absolute, and the table owns them. Returns that
 * commit. */
char *lb_scan_earlier_trees(const char *folder, const char *revision, const LbConfig *config,
                            GPtrArray *trees, GHashTable *renames, GError **error);
