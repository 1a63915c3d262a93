/* What git said of one build's trees. It goes by paths alone, so it serves every suite that has
 * them, and it is small enough to keep for many builds. */
#pragma once

#include "core/base/strings.h"
#include "core/model/tree.h"

typedef struct LbRenames LbRenames;

/* `names` are the tests' names, by id. */
LbRenames *lb_renames_new(const GPtrArray *trees, const GPtrArray *names);
void lb_renames_free(LbRenames *renames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbRenames, lb_renames_free)

/* The paths that a file of this path went on to have, the nearest first. Free the array only. */
GPtrArray *lb_later_paths(const LbRenames *renames, const char *path);

/* Whether a tree has its whole history, and holds one test's file and not the other's. */
bool lb_renames_cover(const LbRenames *renames, uint32_t present, uint32_t absent);
