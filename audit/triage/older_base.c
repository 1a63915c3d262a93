#include "audit/triage/older_base.h"

#include "audit/fleet/cells.h"

enum { MOST_RUNS = 30 };

/* Those that the lane's latest run has, and that did not come there by a move. */
static GArray *find_candidates(const LbLedger *ledger, const LbEntry *latest, const GArray *gone)
{
    g_autofree LbCell *cells = lb_history_cells(ledger->history, latest->run);
    const GArray *moves = ledger->state->moves;
    for (size_t i = 0; i < moves->len; i++)
        cells[g_array_index(moves, LbMove, i).to] = LB_NO_CELL;
    GArray *tests = g_array_new(false, false, sizeof(uint32_t));
    LB_EACH_TEST (test, gone) {
        if (lb_cell_listed(cells[test]))
            g_array_append_val(tests, test);
        cells[test] = LB_NO_CELL;
    }
    return tests;
}

/* `last_without` has, by test id, the latest build in which some lane lacked it. */
static void look_back(const LbLedger *ledger, const GArray *gone, const LbBuild **last_without)
{
    const LbEntry *entry = lb_lane_last_sound(ledger->lane);
    if (!entry || !entry->run->has_cells)
        return;
    g_autoptr(GArray) tests = find_candidates(ledger, entry, gone);
    for (int runs = 1; tests->len && runs < MOST_RUNS; runs++) {
        entry = lb_lane_sound_before(ledger->lane, entry->position);
        if (!entry || !entry->run->has_cells)
            return;
        g_autofree LbCell *cells = lb_history_cells(ledger->history, entry->run);
        const LbBuild *build = entry->run->build;
        LB_EACH_TEST (test, tests)
            if (!lb_cell_listed(cells[test]) &&
                (!last_without[test] || last_without[test]->position < build->position))
                last_without[test] = build;
    }
}

const LbBuild *lb_older_base(const LbHistory *base, LbLedgers *ledgers, const GArray *gone)
{
    g_autofree const LbBuild **last_without = g_new0(const LbBuild *, base->test_count);
    LB_EACH (const LbLane, lane, gone->len ? base->lanes : NULL)
        look_back(lb_ledger_of(ledgers, lane), gone, last_without);
    const LbBuild *oldest = NULL;
    LB_EACH_TEST (test, gone)
        if (last_without[test] && (!oldest || last_without[test]->position < oldest->position))
            oldest = last_without[test];
    return oldest;
}
