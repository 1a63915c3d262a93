#include "audit/ledger/losses.h"

#include "core/base/date.h"

LbLoss lb_loss_of(const LbLedger *ledger, uint32_t test)
{
    const LbRecord *record = lb_ledger_record(ledger, test);
    return (LbLoss){.test = test,
                    .was = record->proof,
                    .is = record->instead,
                    .proved = lb_ledger_build(ledger, record->proved),
                    .since = lb_ledger_build(ledger, record->lost)};
}

LbLoss lb_drop_of(const LbLedger *ledger, uint32_t test)
{
    const LbRecord *record = lb_ledger_record(ledger, test);
    return (LbLoss){.test = test,
                    .was = record->drop.was,
                    .is = record->lost ? record->instead : lb_cell_of(LB_PASS, false),
                    .proved = lb_ledger_build(ledger, record->drop.proved),
                    .since = lb_ledger_build(ledger, record->drop.since),
                    .devices = record->drop.devices};
}

int64_t lb_recent_losses_since(const LbHistory *history)
{
    return history->build->date - LB_LOSS_DAYS * LB_DAY;
}

static bool is_forgotten(const LbWindow *window, const LbLoss *loss)
{
    return !lb_loss_is_silenced(loss) && loss->since &&
           loss->since->date < lb_recent_losses_since(window->history) &&
           lb_loss_is_deletion(window, loss);
}

GArray *lb_ledger_losses(const LbLedger *ledger, const LbWindow *today)
{
    GArray *losses = g_array_new(false, false, sizeof(LbLoss));
    for (uint32_t test = 1; test < ledger->history->test_count; test++) {
        const LbRecord *record = lb_ledger_record(ledger, test);
        /* Losing the whole test covers a drop, unless only that hides a failure. */
        bool has_drop =
            record->drop.devices &&
            (!record->lost || (lb_cell_failed(record->drop.was) && !lb_record_is_failing(record)));
        LbLoss loss = record->lost ? lb_loss_of(ledger, test) : (LbLoss){0};
        if (record->lost && !(today && is_forgotten(today, &loss)))
            g_array_append_val(losses, loss);
        if (has_drop)
            g_array_append_vals(losses, (LbLoss[]){lb_drop_of(ledger, test)}, 1);
    }
    lb_history_sort_tests(ledger->history, losses);
    return losses;
}

bool lb_loss_is_deletion(const LbWindow *window, const LbLoss *loss)
{
    const LbHistory *history = window->history;
    if (lb_cell_listed(loss->is) ||
        (history->facts[loss->test].test && history->tree_build == history->build))
        return false;
    LB_EACH (const LbColumn, column, window->all_columns) {
        const LbBuild *build = column->run->build;
        if (lb_cell_listed(column->cells[loss->test]) &&
            (build == history->build ||
             (column->entry->trust.sound && build->date >= loss->since->date)))
            return false;
    }
    return true;
}

bool lb_ever_passed(const LbHistory *history, LbLedgers *ledgers, uint32_t test)
{
    LB_EACH (const LbLane, lane, history->lanes)
        if (lb_ledger_record(lb_ledger_of(ledgers, lane), test)->good)
            return true;
    return false;
}

bool lb_loss_is_revert(const LbWindow *window, LbLedgers *ledgers, const LbLoss *loss)
{
    return !loss->passed_elsewhere && lb_loss_is_deletion(window, loss) &&
           !lb_ever_passed(window->history, ledgers, loss->test);
}

static const char *what_it_is(LbCell cell)
{
    if (!lb_cell_listed(cell))
        return "gone";
    return lb_cell_ran(cell) ? "only compiled" : lb_cell_name(cell);
}

LbPhrase lb_loss_words(const LbLoss *loss)
{
    LbPhrase words;
    g_autofree char *devices = lb_reach_devices(loss->devices);
    g_autofree char *brief = lb_text_shorten(devices, 50);
    if (loss->devices)
        g_snprintf(words.text, sizeof words.text, "not executing its program%s%s",
                   *brief ? " on " : "", brief);
    else if (lb_cell_hollow(loss->is))
        g_snprintf(words.text, sizeof words.text, "a pass that %s", lb_cell_hollow_words(loss->is));
    else
        g_strlcpy(words.text, what_it_is(loss->is), sizeof words.text);
    return words;
}
