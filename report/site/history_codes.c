#include "report/site/history_codes.h"

#include "audit/fleet/cells.h"
#include "audit/ledger/moves.h"

char *lb_history_codes(const LbLedger *ledger, size_t builds)
{
    const LbHistory *history = ledger->history;
    char *codes = g_strnfill(history->test_count * builds, LB_CODE_NO_RUN);
    size_t first = lb_first_history_build(history);
    LB_EACH (const LbEntry, entry, ledger->lane->entries) {
        const LbRun *run = entry->run;
        if (run->build->position < first || run->pruning)
            continue;
        g_autofree LbCell *cells = lb_history_cells(history, run);
        lb_move_cells(ledger->state->moves, lb_when(run->build), cells);
        for (size_t test = 1; test < history->test_count; test++)
            codes[test * builds + run->build->position - first] = lb_cell_code(cells[test]);
    }
    return codes;
}
