/* Giving back the space of what was pruned. */
#pragma once

#include "core/base/base.h"
#include "store/handle.h"

/* Removes texts and blobs that nothing refers to any more, up to `most` of each. Returns whether
 * more may remain. */
bool lb_store_sweep(LbStore *store, int64_t most);
/* Cuts up to `most` free pages off the file, likewise. It does nothing in a file that format
 * version 1 created. */
bool lb_store_trim(LbStore *store, int64_t most);
bool lb_store_has_free_pages(LbStore *store);
/* Rewrites the file without gaps, which takes room for a copy. Outside a transaction. */
bool lb_store_compact(LbStore *store, GError **error);
int64_t lb_store_bytes(LbStore *store);
