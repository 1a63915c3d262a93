#include "audit/ledger/losses.h"

LbLoss lb_loss_of(const LbLedger *ledger, uint32_t test)
{
    const LbRecord *record = lb_ledger_record(ledger, test);
    return (LbLoss){test, record->proof, record->instead, lb_ledger_build(ledger, record->proved),
                    lb_ledger_build(ledger, record->lost)};
}

GArray *lb_ledger_losses(const LbLedger *ledger)
{
    GArray *losses = g_array_new(false, false, sizeof(LbLoss));
    for (uint32_t test = 1; test < ledger->history->test_count; test++) {
        if (!lb_ledger_record(ledger, test)->lost)
            continue;
        LbLoss loss = lb_loss_of(ledger, test);
        g_array_append_val(losses, loss);
    }
    lb_history_sort_tests(ledger->history, losses);
    return losses;
}

const char *lb_loss_words(const LbLoss *loss)
{
    if (!lb_cell_listed(loss->is))
        return "gone";
    if (lb_cell_hollow(loss->is))
        return "a pass that prints a skip";
    return lb_cell_ran(loss->is) ? "only compiled" : lb_cell_name(loss->is);
}
