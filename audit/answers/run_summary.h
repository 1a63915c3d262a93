/* A run as answers describe it, apart from the store. */
#pragma once

#include "store/read.h"

typedef struct {
    char *name, *problem;
    LbFormat format;
    int attempt;
    size_t tests;
} LbFileSummary;

typedef struct {
    char *branch, *build;
    int64_t date;
    LbRun *run;  /* without its build */
    char *fault; /* why it is judged broken, where that is known; or NULL */
    GPtrArray *revisions, *devices;
    GPtrArray *files; /* LbFileSummary, if they were asked for */
} LbRunSummary;

LbRunSummary *lb_run_summary(LbStore *store, const LbRun *run);
void lb_run_summary_add_files(LbRunSummary *summary, LbStore *store);
void lb_run_summary_free(LbRunSummary *summary);
