/* The database: opening it, and its transactions.
 *
 * A failure inside a transaction is remembered: later reads come back empty, later writes do
 * nothing, and lb_store_end rolls back and reports it. */
#pragma once

#include "core/base/base.h"
#include "store/handle.h"

/* `path` is ignored for LB_ACCESS_MEMORY. Only LB_ACCESS_WRITE creates a file. */
LbStore *lb_store_open(const char *path, LbAccess access, GError **error);
void lb_store_close(LbStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbStore, lb_store_close)

/* Refuses a foreign or newer file; a writer creates or upgrades the schema. */
bool lb_store_begin(LbStore *store, bool writing, GError **error);
bool lb_store_end(LbStore *store, GError **error);

/* Whether the transaction has failed, so that what was read in it cannot be trusted. */
bool lb_store_has_failed(const LbStore *store);
/* Whether the last transaction failed for lack of room on the disk. */
bool lb_store_ran_out_of_space(const LbStore *store);
