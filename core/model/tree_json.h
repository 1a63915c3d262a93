/* A tree as databases and exports hold it. Only this file's source knows the keys. */
#pragma once

#include "core/model/tree.h"

/* Equal trees give equal text, so a tree that has not changed is stored once. */
char *lb_tree_to_text(const LbTree *tree);
json_t *lb_guard_json(const LbGuard *guard);

/* Never NULL. An export may have been edited, so whatever is unusable is left out: NULL, or text
 * that is no JSON object, gives a tree without tests. */
LbTree *lb_tree_from_text(const char *text);
LbTree *lb_tree_from_json(const json_t *object);
