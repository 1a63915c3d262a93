/* One test, one row. The tables keep each name as it was reported. Once a transaction has called
 * lb_store_join, the store's readers and writers speak of rows: the names that are one test share
 * one of their ids, which bears the row's name, and the other ids have an empty name. */
#pragma once

#include "core/model/run.h"
#include "core/model/suites.h"
#include "store/handle.h"

/* No new name may be stored after it. A second call does nothing. */
const LbSuites *lb_store_join(LbStore *store, const LbConfig *config);

/* The names that a row was reported under, by one lane or, with NULL, by any. Empty for a row that
 * was not joined. Free the array only. */
GPtrArray *lb_store_reported_names(LbStore *store, uint32_t row, const char *lane);

/* The rest is private to store/. */

typedef struct LbJoins {
    LbSuites *suites;
    GPtrArray *reported; /* the stored names, by id */
    uint32_t *rows;      /* by stored id; NULL if every name is a row of its own */
    uint32_t *next;      /* by stored id: the row's next one, or 0 */
    /* Sets of suites, each a bool by suite number: that of each part of a run (see parts.h), and
     * all that a lane has reported. */
    GPtrArray *parts;
    GHashTable *by_lane;
    GHashTable *shared_splits; /* see lb_store_split_alike; or NULL */
} LbJoins;

void lb_joins_forget(LbStore *store);
/* NULL unless stored ids and rows differ. */
const LbJoins *lb_joins_of(const LbStore *store);
/* The row of a stored id, or 0 if it belongs to another part of the run. `joins` may be NULL. */
uint32_t lb_joins_row(const LbJoins *joins, const LbRun *run, uint32_t stored);
/* By row: the id that the run has it under, or would have. `cells` are by stored id. */
uint32_t *lb_joins_stored_ids(const LbJoins *joins, const LbRun *run, const LbCell *cells);
