#include "report/site/grid.h"

#include "report/site/history_codes.h"

const LbEntry *lb_grid_entry(const LbGrid *grid, const LbLane *lane, size_t build)
{
    const LbEntry *entry =
        lb_lane_in_build(lane, grid->site->history->builds->pdata[grid->first_build + build]);
    return entry && !entry->run->pruning ? entry : NULL;
}

static void free_lane(void *data)
{
    g_free(((LbGridLane *)data)->history);
    g_free(data);
}

static void add_lane(LbGrid *grid, LbLane *lane)
{
    const LbSite *site = grid->site;
    bool wanted = lb_site_shows_lane(site, lane);
    for (size_t build = 0; build < grid->builds && !wanted; build++)
        wanted = lb_grid_entry(grid, lane, build);
    if (!wanted)
        return;
    const LbLedger *ledger = lb_ledger_of(site->ledgers, lane);
    LbGridLane added = {lane, lb_window_column(site->window, lane->name), ledger,
                        grid->builds > 1 ? lb_history_codes(ledger, grid->builds) : NULL};
    g_ptr_array_add(grid->lanes, g_memdup2(&added, sizeof added));
}

static bool was_listed(const LbGrid *grid, uint32_t test)
{
    LB_EACH (const LbGridLane, lane, grid->lanes)
        for (size_t build = 0; lane->history && build < grid->builds; build++)
            if (lane->history[test * grid->builds + build] > LB_CODE_FIRST)
                return true;
    return false;
}

static void number_rows(LbGrid *grid)
{
    uint32_t count = 0;
    LB_EACH_TEST (test, grid->tests)
        grid->rows[test] = ++count;
}

static void find_pages(LbGrid *grid)
{
    LB_EACH_TEST (test, grid->tests)
        grid->has_page[test] = true;
    LB_EACH (const LbGridLane, lane, grid->lanes) {
        const GArray *moves = lane->ledger->state->moves;
        for (size_t i = moves->len; i-- > 0;) {
            const LbMove *move = &g_array_index(moves, LbMove, i);
            grid->has_page[move->from] |= grid->has_page[move->to];
        }
    }
}

LbGrid *lb_grid_new(const LbSite *site)
{
    const LbHistory *history = site->history;
    size_t first = lb_first_history_build(history);
    LbGrid *grid = g_new(LbGrid, 1);
    *grid = (LbGrid){.site = site,
                     .lanes = g_ptr_array_new_with_free_func(free_lane),
                     .tests = g_array_copy(site->window->tests),
                     .rows = g_new0(uint32_t, history->test_count),
                     .has_page = g_new0(bool, history->test_count),
                     .first_build = first,
                     .builds = history->build->position + 1 - first};
    LB_EACH (LbLane, lane, history->lanes)
        add_lane(grid, lane);
    number_rows(grid);
    for (uint32_t test = 1; test < history->test_count; test++)
        if (!grid->rows[test] && was_listed(grid, test))
            g_array_append_val(grid->tests, test);
    if (grid->tests->len > site->window->tests->len) {
        lb_history_sort_tests(history, grid->tests);
        number_rows(grid);
    }
    find_pages(grid);
    return grid;
}

void lb_grid_free(LbGrid *grid)
{
    g_ptr_array_unref(grid->lanes);
    g_array_unref(grid->tests);
    g_free(grid->rows);
    g_free(grid->has_page);
    g_free(grid);
}
