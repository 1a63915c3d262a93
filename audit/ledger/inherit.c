#include "audit/ledger/inherit.h"

#include "audit/fleet/cells.h"
#include "audit/ledger/moves.h"

/* Only a tree can show that a program is back. `earlier` is what the test was before the branch. */
static LbCell cell_by_last_tree(const LbColumn *column, uint32_t test, const LbRecord *known,
                                LbCell earlier)
{
    LbCell cell = column->cells[test],
           last = lb_cell_listed(known->instead) ? known->instead : earlier;
    bool is_unjudged = !known->reach && lb_cell_passed_cleanly(cell);
    return is_unjudged && lb_cell_without_program(last) ? last : cell;
}

static bool find_loss(const LbLedger *own, const LbColumn *column, uint32_t test,
                      const LbLedger *other, uint32_t old_test, LbCell earlier, LbLoss *loss)
{
    const LbRecord *there = lb_ledger_record(other, old_test), *known = lb_ledger_record(own, test);
    LbReach reach = lb_reach_of(column->reaches, test);
    reach = reach ? reach : known->reach;
    LbCell cell = cell_by_last_tree(column, test, known, earlier);
    bool is_proved = known->proved && cell.bits == column->cells[test].bits;
    if (is_proved && (known->drop.devices || (reach == there->reach && !there->drop.devices)))
        return false;
    LbRecord here = *there;
    here.lost = 0;
    here.drop.since = 0;
    lb_record_step(&here, column->entry, cell, reach, lb_history_name(own->history, test));
    const LbBuild *began = lb_lane_entry(own->lane, 0)->run->build;
    *loss = (LbLoss){.test = test, .is = cell, .passed_elsewhere = there->good};
    if (here.lost && !is_proved) {
        loss->was = here.proof;
        loss->proved = lb_ledger_build(other, there->proved);
        loss->since = there->lost ? lb_ledger_build(other, there->lost) : began;
    } else if (here.drop.devices && !known->lost) {
        loss->devices = here.drop.devices;
        loss->was = here.drop.was;
        loss->proved = lb_ledger_build(other, here.drop.proved);
        loss->since = here.drop.since ? began : lb_ledger_build(other, there->drop.since);
    }
    return loss->proved != NULL;
}

bool lb_inherited_loss(const LbLedger *own, const LbColumn *column, uint32_t test,
                       const LbLedger *other, uint32_t old_test, LbLoss *loss)
{
    return find_loss(own, column, test, other, old_test, LB_NO_CELL, loss);
}

/* By the other ledger's test id, that test's id on this branch today. */
static uint32_t *follow_names(const LbLedger *own, const LbColumn *column, const LbLedger *other)
{
    const LbHistory *history = own->history;
    uint32_t *today = g_new(uint32_t, history->test_count);
    for (uint32_t test = 0; test < history->test_count; test++)
        today[test] = test;
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(LbMove));
    const LbEntry *sound = lb_lane_last_sound(other->lane);
    if (sound && sound->trust.lists_all && column->entry->trust.lists_all) {
        g_autofree LbCell *before = lb_history_cells(history, sound->run);
        lb_find_moves(history, column->run->build, before, column->cells, moves);
    }
    g_array_prepend_vals(moves, own->state->moves->data, own->state->moves->len);
    for (size_t i = moves->len; i-- > 0;)
        today[g_array_index(moves, LbMove, i).from] = today[g_array_index(moves, LbMove, i).to];
    return today;
}

void lb_inherit_open(const LbLedger *own, const LbColumn *column, const LbLedger *other,
                     GArray *losses)
{
    size_t test_count = own->history->test_count;
    g_autofree uint32_t *today = follow_names(own, column, other);
    /* By test id, one more than its place in `losses`. */
    g_autofree guint *places = g_new0(guint, test_count);
    for (guint i = 0; i < losses->len; i++)
        places[g_array_index(losses, LbLoss, i).test] = i + 1;
    for (uint32_t old_test = 1; old_test < test_count; old_test++) {
        const LbRecord *there = lb_ledger_record(other, old_test);
        uint32_t test = today[old_test];
        LbLoss loss;
        if (!(there->lost || there->drop.devices || lb_record_is_failing(there)) ||
            !find_loss(own, column, test, other, old_test, there->instead, &loss))
            continue;
        if (!places[test])
            places[test] = g_array_append_val(losses, loss)->len;
        /* The baseline may know of an older loss, or not know when this one began. */
        LbLoss *known = &g_array_index(losses, LbLoss, places[test] - 1);
        if (lb_loss_is_silenced(&loss) || loss.proved->date >= known->proved->date)
            *known = loss;
    }
}
