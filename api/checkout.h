/* Private to api/: the folders that the option "tests" names, and patches for them. */
#pragma once

#include "api/board.h"

/* Appends to `trees`, which is from lb_trees_new. */
bool lb_checkout_scan(LbBoard *board, const LbOptions *options, GPtrArray *trees, GError **error);
/* A history of one build, today, which has the trees. Close `*store` after freeing it. */
LbHistory *lb_checkout_history(const LbBoard *board, const GPtrArray *trees, LbStore **store,
                               GError **error);

/* Fails unless there is one folder for a patch to apply in. */
bool lb_checkout_is_patchable(const LbOptions *options, GError **error);
/* `edits` holds LbEdit. A file that cannot take its edits is left out, with a warning. */
GString *lb_checkout_patch(LbBoard *board, const LbOptions *options, const GPtrArray *edits);
