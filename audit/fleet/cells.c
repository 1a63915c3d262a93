#include "audit/fleet/cells.h"

#include "store/reaches.h"

static bool is_whole_skip(const LbHistory *history, uint32_t reason)
{
    void *known;
    if (g_hash_table_lookup_extended(history->whole_skips, GUINT_TO_POINTER(reason), NULL, &known))
        return known != NULL;
    const char *line = lb_store_text(history->store, reason);
    bool whole = line && !lb_convention_finds(history->config, "partial-skip", line);
    g_hash_table_insert(history->whole_skips, GUINT_TO_POINTER(reason), GINT_TO_POINTER(whole));
    return whole;
}

LbCell *lb_history_cells(const LbHistory *history, const LbRun *run)
{
    LbCell *cells = lb_store_cells(history->store, run, history->test_count);
    for (uint32_t test = 1; run->hollow && test < history->test_count; test++)
        if (lb_cell_hollow(cells[test]) &&
            is_whole_skip(history, lb_store_reason(history->store, run, test)))
            cells[test].bits |= LB_CELL_IDLE;
    g_autoptr(LbReaches) reaches =
        run->without_program ? lb_store_reaches(history->store, run) : NULL;
    for (uint32_t test = 1; reaches && test < history->test_count; test++)
        if (lb_cell_passed_cleanly(cells[test]) && lb_reach_is_nowhere(lb_reach_of(reaches, test)))
            cells[test].bits |= LB_CELL_HOLLOW | LB_CELL_IDLE | LB_CELL_NO_PROGRAM;
    return cells;
}
