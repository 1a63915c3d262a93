#include "report/site/history_codes.h"

#include "audit/ledger/ledger.h"

/* Walks back through the builds, so that each test is looked up by the name it had then. */
char *lb_history_codes(const LbLedger *ledger, size_t builds)
{
    const LbHistory *history = ledger->history;
    const LbLane *lane = ledger->lane;
    const GArray *moves = ledger->state->moves;
    char *codes = g_strnfill(history->test_count * builds, LB_CODE_NO_RUN);
    g_autofree uint32_t *then = g_new(uint32_t, history->test_count);
    g_autofree uint32_t *today = g_new(uint32_t, history->test_count);
    for (uint32_t test = 0; test < history->test_count; test++)
        then[test] = today[test] = test;
    size_t first = lb_first_history_build(history), undone = moves->len;
    for (size_t i = lane->entries->len; i-- > 0;) {
        const LbRun *run = ((LbEntry *)lane->entries->pdata[i])->run;
        if (run->build->position < first)
            break;
        for (; undone && g_array_index(moves, LbMove, undone - 1).when > lb_when(run->build);
             undone--) {
            LbMove move = g_array_index(moves, LbMove, undone - 1);
            then[today[move.to]] = move.from;
            today[move.from] = today[move.to];
        }
        if (run->pruning)
            continue;
        g_autofree LbCell *cells = lb_history_cells(history, run);
        for (size_t test = 1; test < history->test_count; test++)
            codes[test * builds + run->build->position - first] = lb_cell_code(cells[then[test]]);
    }
    return codes;
}
