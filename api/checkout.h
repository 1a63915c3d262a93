/* Private to api/: the folders that the option "tests" names, and patches for them. */
#pragma once

#include "api/board.h"

/* Appends to `trees`, which is from lb_trees_new. */
bool lb_checkout_scan(LbBoard *board, const LbOptions *options, GPtrArray *trees, GError **error);
/* A store in memory, within a transaction, whose main branch has the trees as today's build. */
LbStore *lb_checkout_store(const GPtrArray *trees, GError **error);

/* Fails unless there is one folder for a patch to apply in. */
bool lb_checkout_is_patchable(const LbOptions *options, GError **error);
/* `edits` holds LbEdit. A file that cannot take its edits is left out, with a warning. */
GString *lb_checkout_patch(LbBoard *board, const LbOptions *options, const GPtrArray *edits);
