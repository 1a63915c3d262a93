/* The rows of the `disables` view, which SQL cannot read out of a packed tree. */
#pragma once

#include "core/model/tree.h"
#include "store/handle.h"

/* A stored tree whose disables are not listed yet, or NULL. Starts its empty list. */
LbTree *lb_store_begin_disables(LbStore *store, int64_t *list);
void lb_store_put_disable(LbStore *store, int64_t list, const LbTree *tree, const LbTreeTest *test,
                          const LbDirective *directive);
