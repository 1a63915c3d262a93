/* Private to store/: a run's merged results, by the ids of the names as they were reported. A store
 * in memory holds them packed, and fills its table only for a run that SQL is to change. */
#pragma once

#include "store/handle.h"
#include "store/rows.h"

void lb_results_hold(LbStore *store);
/* Call it before any SQL on the run's rows of the table. */
void lb_results_release(LbStore *store, int64_t run);

/* Rows are in order of test id. */
void lb_results_write(LbStore *store, int64_t run, const GArray *rows);
GArray *lb_results_read(LbStore *store, int64_t run);
/* Only its reason, log and metrics, which are 0 if it has none. */
LbRow lb_result_texts(LbStore *store, int64_t run, uint32_t test);
