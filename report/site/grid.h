/* The rows, lanes and builds that the scripts of the matrix and of a test's page share. */
#pragma once

#include "report/site/content.h"

typedef struct {
    LbLane *lane;
    const LbColumn *column; /* or NULL */
    const LbLedger *ledger;
    char *history; /* lb_history_codes; NULL if there is only one build */
} LbGridLane;

struct LbGrid {
    const LbSite *site;
    GPtrArray *lanes; /* those that the site shows, and any that ran in one of the builds */
    GArray *tests;    /* ids with a result today or in one of the builds, by name */
    uint32_t *rows;   /* by test id: one more than its place in `tests`, or 0 */
    bool *has_page;   /* by test id: it has a row, or was renamed to one that has */
    size_t first_build, builds;
};

LbGrid *lb_grid_new(const LbSite *site);
void lb_grid_free(LbGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbGrid, lb_grid_free)

/* The lane's run in the grid's build of that number; NULL if it has none, or a pruned one. */
const LbEntry *lb_grid_entry(const LbGrid *grid, const LbLane *lane, size_t build);
