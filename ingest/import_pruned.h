/* Private to the import: the rows that describe pruned builds. They come in any order, perhaps
 * twice, and a run is stored only if all of its rows came. */
#pragma once

#include "store/store.h"

typedef struct LbPrunedRows LbPrunedRows;
LbPrunedRows *lb_pruned_rows_new(void);
void lb_pruned_rows_free(LbPrunedRows *rows);

/* Keeps the row if it is of one of these kinds. Fails if it is, and is damaged. */
bool lb_pruned_rows_add(LbPrunedRows *rows, json_t *row, const char *path, GError **error);
bool lb_pruned_rows_are_empty(const LbPrunedRows *rows);
/* Drops the runs that lack rows, each with an error. */
void lb_pruned_rows_check(LbPrunedRows *rows, LbNotifier *notifier);
void lb_pruned_rows_put(const LbPrunedRows *rows, LbStore *store);
