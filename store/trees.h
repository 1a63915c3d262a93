/* The test trees of a build. */
#pragma once

#include "core/model/arrival.h"
#include "core/model/tree.h"
#include "store/read.h"

/* Replaces the build's tree of the same key. */
void lb_store_put_tree(LbStore *store, const LbArrival *build, const LbTree *tree);

bool lb_store_has_trees(LbStore *store, const LbBuild *build);
/* LbTree, by key. */
GPtrArray *lb_store_trees(LbStore *store, const LbBuild *build);
/* The same as the text that is stored, which an export passes on unchanged. */
GPtrArray *lb_store_tree_texts(LbStore *store, const LbBuild *build);
