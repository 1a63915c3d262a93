#pragma once

#include "audit/fleet/window.h"

/* The matrix answer. */
json_t *lb_matrix(const LbWindow *window);

/* A run's state and counts, as the matrix and the list of runs give them. */
json_t *lb_run_json(LbStore *store, const LbRun *run);

/* The runs answer: every stored run with its files. `branch`, `build` and `lane` may be NULL. */
json_t *lb_runs(LbStore *store, const char *branch, const char *build, const char *lane,
                GError **error);
