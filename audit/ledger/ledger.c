#include "audit/ledger/ledger.h"

#include "audit/fleet/cells.h"
#include "audit/ledger/moves.h"
#include "core/model/test_name.h"
#include "store/reaches.h"

struct LbLedgers {
    const LbHistory *history;
    GHashTable *by_lane;
};

static LbRecord *record_at(const LbCheckpoint *state, uint32_t test)
{
    return &g_array_index(state->records, LbRecord, test);
}

static const LbEntry *last_listing(const LbLedger *ledger)
{
    for (size_t position = ledger->steps; position-- > 0;) {
        const LbEntry *entry = ledger->lane->entries->pdata[position];
        if (entry->trust.lists_all)
            return entry;
    }
    return NULL;
}

static void take_moves(LbLedger *ledger, const LbEntry *entry, const LbCell *before,
                       const LbCell *cells)
{
    GArray *moves = ledger->state->moves;
    size_t first = moves->len;
    lb_find_moves(ledger->history, entry->run->build, before, cells, moves);
    for (size_t i = first; i < moves->len; i++) {
        LbMove move = g_array_index(moves, LbMove, i);
        LbRecord *from = record_at(ledger->state, move.from),
                 *to = record_at(ledger->state, move.to);
        const LbEntry *proved = lb_ledger_entry(ledger, to->proved);
        *to = lb_records_join(*from, *to, proved ? ledger->steps - 1 - proved->position : SIZE_MAX);
        *from = (LbRecord){.closed = true};
    }
}

/* A test that was renamed twice may have a name that only `between`, an unsound run, showed. */
static void follow_brief_names(LbLedger *ledger, const LbEntry *entry, const LbEntry *between,
                               const LbCell *cells)
{
    size_t count = ledger->history->test_count;
    g_autofree LbCell *before = g_new0(LbCell, count);
    for (uint32_t test = 1; test < count; test++) {
        const LbRecord *record = record_at(ledger->state, test);
        if (lb_cell_listed(ledger->listing[test]))
            before[test] = cells[test];
        else if (!lb_cell_listed(cells[test]) && record->proved == lb_when(between->run->build))
            before[test] = record->proof;
    }
    take_moves(ledger, entry, before, cells);
}

/* No earlier run named every test, so the records stand for what the lane had. A name that one of
 * those runs listed is not new, even if the test did not run. */
static void follow_first_moves(LbLedger *ledger, const LbEntry *entry, const LbCell *cells)
{
    const LbHistory *history = ledger->history;
    g_autofree LbCell *before = g_new0(LbCell, history->test_count);
    for (uint32_t test = 1; test < history->test_count; test++)
        before[test] = record_at(ledger->state, test)->proof;
    for (size_t position = 0; position < entry->position; position++) {
        const LbRun *run = lb_lane_entry(ledger->lane, position)->run;
        if (!run->has_cells)
            continue;
        g_autofree LbCell *earlier = lb_history_cells(history, run);
        LB_EACH_LISTED (test, earlier, earlier, history->test_count)
            if (lb_cell_listed(cells[test]) && !lb_cell_listed(before[test]))
                before[test] = earlier[test];
    }
    take_moves(ledger, entry, before, cells);
}

static void follow_moves(LbLedger *ledger, const LbEntry *entry, const LbCell *cells)
{
    const LbEntry *before = last_listing(ledger);
    if (!before) {
        if (entry->position)
            follow_first_moves(ledger, entry, cells);
        return;
    }
    if (!ledger->listing)
        ledger->listing = lb_history_cells(ledger->history, before->run);
    for (size_t position = entry->position; --position > before->position;)
        follow_brief_names(ledger, entry, ledger->lane->entries->pdata[position], cells);
    take_moves(ledger, entry, ledger->listing, cells);
}

/* It was gone by `baseline`, and further runs without it change nothing. */
static bool is_dormant(const LbRecord *record, LbWhen baseline, const char *name)
{
    return !record->proved ||
           (record->lost && record->lost <= baseline && !lb_cell_listed(record->instead) &&
            !(record->flips | record->retries) && !lb_name_is_placeholder(name, true));
}

static void step(LbLedger *ledger, const LbEntry *entry)
{
    const LbHistory *history = ledger->history;
    g_autofree LbCell *cells = lb_history_cells(history, entry->run);
    if (entry->trust.lists_all)
        follow_moves(ledger, entry, cells);
    g_autoptr(LbReaches) reaches = lb_store_reaches(history->store, entry->run);
    LbWhen now = lb_when(entry->run->build);
    const LbEntry *sound = lb_lane_sound_before(ledger->lane, entry->position);
    LbWhen baseline = sound ? lb_when(sound->run->build) : 0;
    LB_EACH_LISTED (test, cells, ledger->awake, history->test_count) {
        LbRecord *record = record_at(ledger->state, test);
        LbReach reach = lb_reach_of(reaches, test);
        /* Nearly all of a year's results are one pass after another. */
        if (cells[test].bits == LB_PASS && record->proof.bits == LB_PASS && entry->trust.executes &&
            !(record->flips | record->retries | record->lost) &&
            (!reach || reach == record->reach) &&
            (record->watched || !lb_run_shows_output(entry->run)))
            record->executed = record->proved = record->good = now;
        else if (lb_cell_listed(cells[test]) || record->proved)
            lb_record_step(record, entry, cells[test], reach, lb_history_name(history, test));
        ledger->awake[test].bits = lb_cell_listed(cells[test]) ||
                                   !is_dormant(record, baseline, lb_history_name(history, test));
    }
    if (entry->trust.lists_all) {
        g_free(ledger->listing);
        ledger->listing = g_steal_pointer(&cells);
    }
}

/* A checkpoint is laid over the ledger, not put in its place: a lane that was renamed after it was
 * pruned has one under each name. */
static void resume(LbLedger *ledger, const LbEntry *entry)
{
    const LbHistory *history = ledger->history;
    g_autoptr(LbCheckpoint) saved =
        lb_store_checkpoint(history->store, history->builds, entry->run);
    for (uint32_t test = 1; test < MIN(saved->records->len, history->test_count); test++)
        if (!lb_record_is_blank(record_at(saved, test)))
            *record_at(ledger->state, test) = *record_at(saved, test);
    GArray *moves = ledger->state->moves;
    LbWhen known = moves->len ? g_array_index(moves, LbMove, moves->len - 1).when : 0;
    for (size_t i = 0; i < saved->moves->len; i++)
        if (g_array_index(saved->moves, LbMove, i).when > known)
            g_array_append_val(moves, g_array_index(saved->moves, LbMove, i));
    g_clear_pointer(&ledger->listing, g_free);
    memset(ledger->awake, 1, history->test_count);
    ledger->steps = entry->position + 1;
}

static void advance(LbLedger *ledger, size_t steps)
{
    const GPtrArray *entries = ledger->lane->entries;
    const LbEntry *saved = NULL;
    for (size_t position = ledger->steps; position < steps; position++) {
        const LbEntry *entry = entries->pdata[position];
        if (!entry->run->has_checkpoint)
            continue;
        if (saved && !lb_same(saved->run->lane, entry->run->lane))
            resume(ledger, saved);
        saved = entry;
    }
    if (saved)
        resume(ledger, saved);
    for (; ledger->steps < steps; ledger->steps++) {
        const LbEntry *entry = entries->pdata[ledger->steps];
        if (entry->run->has_cells)
            step(ledger, entry);
    }
}

static void free_ledger(void *data)
{
    LbLedger *ledger = data;
    lb_checkpoint_free(ledger->state);
    g_free(ledger->listing);
    g_free(ledger->awake);
    g_free(ledger);
}

static void restart(LbLedger *ledger)
{
    g_array_set_size(ledger->state->records, 0);
    g_array_set_size(ledger->state->records, (guint)ledger->history->test_count);
    g_array_set_size(ledger->state->moves, 0);
    g_clear_pointer(&ledger->listing, g_free);
    ledger->steps = 0;
}

const LbLedger *lb_ledger_after(LbLedgers *ledgers, const LbLane *lane, size_t steps)
{
    LbLedger *ledger = g_hash_table_lookup(ledgers->by_lane, lane->name);
    if (!ledger) {
        ledger = g_new0(LbLedger, 1);
        ledger->history = ledgers->history;
        ledger->lane = lb_history_lane(ledgers->history, lane->name);
        ledger->state = lb_checkpoint_new();
        ledger->awake = g_new0(LbCell, ledgers->history->test_count);
        g_hash_table_insert(ledgers->by_lane, g_strdup(lane->name), ledger);
    }
    if (!ledger->state->records->len || ledger->steps > steps)
        restart(ledger);
    advance(ledger, steps);
    return ledger;
}

const LbLedger *lb_ledger_of(LbLedgers *ledgers, const LbLane *lane)
{
    return lb_ledger_after(ledgers, lane, lane->entries->len);
}

LbLedgers *lb_ledgers_new(const LbHistory *history)
{
    LbLedgers *ledgers = g_new(LbLedgers, 1);
    *ledgers = (LbLedgers){history, lb_table_new(free_ledger)};
    return ledgers;
}

void lb_ledgers_free(LbLedgers *ledgers)
{
    if (ledgers)
        g_hash_table_unref(ledgers->by_lane);
    g_free(ledgers);
}

const LbEntry *lb_ledger_entry(const LbLedger *ledger, LbWhen when)
{
    return when ? lb_lane_in_build(ledger->lane, lb_ledger_build(ledger, when)) : NULL;
}

GHashTable *lb_former_names(LbLedgers *ledgers)
{
    const LbHistory *history = ledgers->history;
    GHashTable *by_test = lb_array_table();
    g_autofree uint32_t *today = g_new(uint32_t, history->test_count);
    LB_EACH (const LbLane, lane, history->lanes) {
        const GArray *moves = lb_ledger_of(ledgers, lane)->state->moves;
        for (uint32_t test = 0; moves->len && test < history->test_count; test++)
            today[test] = test;
        for (size_t i = moves->len; i-- > 0;) {
            LbMove move = g_array_index(moves, LbMove, i);
            GPtrArray *names = lb_array_in(by_test, GUINT_TO_POINTER(today[move.to]), NULL);
            today[move.from] = today[move.to];
            if (!g_ptr_array_find(names, lb_history_name(history, move.from), NULL))
                g_ptr_array_add(names, (void *)lb_history_name(history, move.from));
        }
    }
    return by_test;
}
