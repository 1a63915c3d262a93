/* Removing runs and logs. */
#pragma once

#include "store/read.h"

/* For a run that should never have been stored: nothing of it remains. */
void lb_store_remove_run(LbStore *store, const LbRun *run);

/* What is left of a pruned run, beside its revisions and devices. Each has the one before. */
typedef enum {
    LB_KEEP_TOTALS,
    LB_KEEP_CAUSES,   /* its statuses, and the reasons of what it executed */
    LB_KEEP_STATUSES, /* and those of its skips */
} LbKeeping;

void lb_store_prune_run(LbStore *store, const LbRun *run, LbKeeping keeping);
void lb_store_prune_build(LbStore *store, const LbBuild *build, bool keep_trees);
/* Leaves the run pruned without its statuses, and its build too if no whole run remains. */
void lb_store_prune_again(LbStore *store, const LbRun *run);
bool lb_store_has_logs(LbStore *store, const LbRun *run);
void lb_store_remove_logs(LbStore *store, const LbRun *run);
/* Its builds and trees, once its runs have gone. */
void lb_store_remove_branch(LbStore *store, const char *branch);
