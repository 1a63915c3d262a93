/* Where each test of a run executes its program. */
#pragma once

#include "core/model/reach.h"
#include "store/read.h"

/* NULL if no tree has judged the run. */
LbReaches *lb_store_reaches(LbStore *store, const LbRun *run);
/* `cells` are the run's, at least as many as `reaches` has tests. */
void lb_store_put_reaches(LbStore *store, int64_t run, const LbReaches *reaches,
                          const LbCell *cells);
/* The ids, as int64_t, of whole runs that have a tree and no reaches, build by build. New results
 * or a new tree make a run one of these. */
GArray *lb_store_unjudged_runs(LbStore *store);
int64_t lb_store_build_of_run(LbStore *store, int64_t run);

/* The clean passes that, by the tree, execute their program nowhere. */
int64_t lb_count_without_program(const LbReaches *reaches, const LbCell *cells);
