#include "audit/ledger/ledger.h"

#include "audit/ledger/moves.h"
#include "core/model/test_name.h"
#include "store/reaches.h"

enum { RECENT_RUNS = 20, RECENT_BITS = (1 << RECENT_RUNS) - 1 };

struct LbLedgers {
    const LbHistory *history;
    GHashTable *by_lane;
};

static LbRecord *record_at(const LbCheckpoint *state, uint32_t test)
{
    return &g_array_index(state->records, LbRecord, test);
}

static void take_proof(LbRecord *record, const LbRun *run, LbCell cell)
{
    LbWhen now = lb_when(run->build);
    bool failed = lb_cell_failed(cell), had_failed = lb_record_is_failing(record);
    bool passed = lb_status_passed(lb_cell_status(cell)),
         had_passed = lb_status_passed(lb_cell_status(record->proof));
    if (failed && !had_failed)
        record->first_bad = now;
    if (lb_cell_passed_cleanly(cell))
        record->good = now;
    /* Traces are not neighbours in time, so they show no flips. */
    if (run->pruning != LB_TRACE) {
        record->flips |= (failed && had_passed) || (passed && had_failed);
        record->retries |= lb_cell_status(cell) == LB_FLAKYPASS;
    } else {
        /* Format version 1 took these for clean, and counted a later printed skip as a loss. */
        record->watched |= !lb_cell_hollow(cell);
    }
    record->watched |= !passed || lb_run_shows_output(run);
    record->proved = now;
    record->proof = cell;
    record->lost = 0;
    record->instead = LB_NO_CELL;
}

/* Its run line was removed, so it has already stopped everywhere, and that loss stands. */
static bool has_lost_its_run_line(const LbRecord *record)
{
    return record->drop.devices && !lb_reach_has_program(record->reach) &&
           !lb_record_is_failing(record);
}

static void take_skip(LbRecord *record, const LbRun *run, LbCell cell)
{
    bool had_stopped = has_lost_its_run_line(record) && record->drop.since;
    if (!record->lost)
        record->lost = had_stopped ? record->drop.since : lb_when(run->build);
    record->instead = cell;
}

/* It compiles again on a lane that only compiles, or a suite's own error is gone. */
static bool stopped_mattering(const LbRecord *record, const LbEntry *entry, LbCell cell,
                              const char *name)
{
    if (lb_cell_ran(cell))
        return !record->executed && !entry->trust.dry;
    return !lb_cell_listed(cell) && entry->trust.sound &&
           lb_name_is_placeholder(name, entry->run->signs.gtest_files);
}

/* Comes before the proof, which it is compared with. */
static void take_reach(LbRecord *record, const LbRun *run, LbReach reach)
{
    if (!reach || reach == record->reach)
        return;
    LbDrop *drop = &record->drop;
    drop->devices = lb_reach_still_dropped(drop->devices, reach);
    if (!drop->devices)
        *drop = (LbDrop){0};
    LbReach stopped = lb_reach_dropped(record->reach, reach, lb_record_is_failing(record));
    if (stopped && !lb_cell_failed(drop->was))
        *drop = (LbDrop){drop->devices, record->proved, 0, record->proof};
    if (stopped) {
        drop->devices = lb_reach_union(drop->devices, stopped);
        drop->since = record->lost ? record->lost : lb_when(run->build);
    }
    record->reach = reach;
}

/* A pass without its program is a loss only if the program used to run. With no tree to say, a
 * failure is taken to have been the program's. */
static void take_programless(LbRecord *record, const LbRun *run, LbCell cell)
{
    if (has_lost_its_run_line(record))
        return;
    if (record->reach ? lb_reach_is_somewhere(record->reach) : lb_record_is_failing(record))
        take_skip(record, run, cell);
    else
        *record = (LbRecord){.executed = record->executed,
                             .instead = cell,
                             .drop = record->drop,
                             .closed = record->proved || record->closed};
}

void lb_record_step(LbRecord *record, const LbEntry *entry, LbCell cell, LbReach reach,
                    const char *name)
{
    const LbTrust *trust = &entry->trust;
    record->flips = record->flips << 1 & RECENT_BITS;
    record->retries = record->retries << 1 & RECENT_BITS;
    if (trust->executes && lb_cell_ran(cell))
        record->executed = lb_when(entry->run->build);
    /* The fault of its run, not of a test that the lane was not running. */
    if (((lb_cell_status(cell) == LB_UNRESOLVED && trust->fault) ||
         (lb_cell_failed(cell) && trust->dead)) &&
        (!record->proved || record->lost || has_lost_its_run_line(record)))
        return;
    if (lb_cell_without_program(cell)) {
        take_programless(record, entry->run, cell);
        return;
    }
    /* Only a tree can show that its program is back. */
    if (lb_cell_without_program(record->instead) && !reach && lb_cell_passed_cleanly(cell))
        return;
    /* Whatever part it left out may be the part that failed. */
    if (lb_cell_hollow(cell) && trust->executes && lb_record_is_failing(record)) {
        take_skip(record, entry->run, cell);
        return;
    }
    if (lb_cell_failed(cell) || lb_trust_shows_execution(trust, cell)) {
        take_reach(record, entry->run, reach);
        take_proof(record, entry->run, cell);
    } else if (!record->proved) {
        return;
    } else if (stopped_mattering(record, entry, cell, name)) {
        *record = (LbRecord){.closed = true};
    } else if (lb_cell_idle(cell) && !record->watched && !record->lost) {
        /* Its output is seen for the first time, so it may always have skipped. */
        *record = (LbRecord){.executed = record->executed};
    } else if (lb_trust_shows_skip(trust, cell)) {
        take_skip(record, entry->run, cell);
    }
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

static bool is_on_a_side(LbCell proof)
{
    return lb_cell_failed(proof) || lb_status_passed(lb_cell_status(proof));
}

/* The bit for a flip between two names' records. The later one's first proof is not kept: its side
 * follows from the flips since, and it is dated as late as it can be. */
static uint32_t flip_between(const LbLedger *ledger, const LbRecord *earlier, const LbRecord *later)
{
    bool began_failing = lb_record_is_failing(later) != (lb_record_flips(later) % 2 == 1);
    const LbEntry *entry = lb_ledger_entry(ledger, later->proved);
    if (!entry || !is_on_a_side(earlier->proof) || !is_on_a_side(later->proof) ||
        began_failing == lb_record_is_failing(earlier))
        return 0;
    size_t age =
        MAX(ledger->steps - 1 - entry->position, (size_t)(g_bit_nth_msf(later->flips, -1) + 1));
    return age < RECENT_RUNS ? 1U << age : 0;
}

/* Only a sound run shows a move, so others may have shown the test under its new name already. */
static LbRecord join_records(const LbLedger *ledger, LbRecord old_name, LbRecord new_name)
{
    if (new_name.proved <= old_name.proved)
        return old_name;
    if (lb_record_is_failing(&old_name) && lb_cell_hollow(new_name.proof) &&
        new_name.good < old_name.proved && new_name.first_bad < old_name.proved) {
        old_name.executed = new_name.executed;
        old_name.lost = old_name.lost ? old_name.lost : new_name.proved;
        old_name.instead = new_name.proof;
        return old_name;
    }
    if (!new_name.first_bad || (lb_record_is_failing(&old_name) && !new_name.good))
        new_name.first_bad = old_name.first_bad;
    new_name.flips |= old_name.flips | flip_between(ledger, &old_name, &new_name);
    new_name.retries |= old_name.retries;
    new_name.good = MAX(new_name.good, old_name.good);
    new_name.watched |= old_name.watched;
    if (old_name.reach) {
        new_name.reach = old_name.reach;
        new_name.drop = old_name.drop;
    }
    return new_name;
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
        *to = join_records(ledger, *from, *to);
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
        const LbRun *run = ((LbEntry *)ledger->lane->entries->pdata[position])->run;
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
