#include "audit/ledger/record.h"

#include "core/model/test_name.h"

enum { RECENT_RUNS = 20, RECENT_BITS = (1 << RECENT_RUNS) - 1 };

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
    if (stopped) {
        if (!lb_cell_failed(drop->was))
            *drop = (LbDrop){drop->devices, record->proved, 0, record->proof};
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

/* A broken run or a dead device fails even tests that the lane was not running. */
static bool is_fault_of_run(const LbRecord *record, const LbTrust *trust, LbCell cell)
{
    bool could_not_start = lb_cell_status(cell) == LB_UNRESOLVED && trust->fault;
    return (could_not_start || (lb_cell_failed(cell) && trust->dead)) &&
           (!lb_record_is_running(record) || has_lost_its_run_line(record));
}

void lb_record_step(LbRecord *record, const LbEntry *entry, LbCell cell, LbReach reach,
                    const char *name)
{
    const LbTrust *trust = &entry->trust;
    record->flips = record->flips << 1 & RECENT_BITS;
    record->retries = record->retries << 1 & RECENT_BITS;
    if (trust->executes && lb_cell_ran(cell))
        record->executed = lb_when(entry->run->build);
    if (is_fault_of_run(record, trust, cell))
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

static bool can_flip(LbCell proof)
{
    return lb_cell_failed(proof) || lb_status_passed(lb_cell_status(proof));
}

/* The bit for a flip between two names' records. The later one's first proof is not kept: its side
 * follows from the flips since, and it is dated as late as it can be. */
static uint32_t flip_between(const LbRecord *earlier, const LbRecord *later, size_t runs_since)
{
    bool began_failing = lb_record_is_failing(later) != (lb_record_flips(later) % 2 == 1);
    if (!can_flip(earlier->proof) || !can_flip(later->proof) ||
        began_failing == lb_record_is_failing(earlier))
        return 0;
    size_t age = MAX(runs_since, (size_t)(g_bit_nth_msf(later->flips, -1) + 1));
    return age < RECENT_RUNS ? 1U << age : 0;
}

LbRecord lb_records_join(LbRecord old_name, LbRecord new_name, size_t runs_since)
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
    new_name.flips |= old_name.flips | flip_between(&old_name, &new_name, runs_since);
    new_name.retries |= old_name.retries;
    new_name.good = MAX(new_name.good, old_name.good);
    new_name.watched |= old_name.watched;
    if (old_name.reach) {
        new_name.reach = old_name.reach;
        new_name.drop = old_name.drop;
    }
    return new_name;
}
