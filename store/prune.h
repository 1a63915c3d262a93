/* Removing runs and logs, and giving their space back. */
#pragma once

#include "store/read.h"

void lb_store_remove_run(LbStore *store, const LbRun *run);
/* Forgets what pruned runs showed of a lane that should never have been stored. Returns how
 * many memories that is; with `only_count`, it keeps them. */
int64_t lb_store_forget_lane(LbStore *store, const char *branch, const char *lane, bool only_count);
bool lb_store_has_logs(LbStore *store, const LbRun *run);
void lb_store_remove_logs(LbStore *store, const LbRun *run);
/* Removes the texts and blobs that nothing refers to any more. */
void lb_store_sweep(LbStore *store);
/* Outside a transaction. */
bool lb_store_shrink(LbStore *store, GError **error);
int64_t lb_store_bytes(LbStore *store);
