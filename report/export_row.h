/* Private to the export: one row. */
#pragma once

#include "store/read.h"

/* Where rows go, and the keys that they all have. */
typedef struct {
    LbStore *store;
    GString *rows;
    const LbBuild *build;
    const char *lane;
    int version; /* the first format that had such rows */
} LbExport;

/* Takes `fields`. */
void lb_export_row(const LbExport *export, const char *kind, json_t *fields);
/* Nested values travel as text, which keeps rows flat. Takes `detail`, and returns `fields`. */
json_t *lb_with_detail(json_t *fields, json_t *detail);
/* What the user declared of a run, for its row's detail. */
json_t *lb_declared_json(LbStore *store, const LbRun *run);
