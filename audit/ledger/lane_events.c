#include "audit/ledger/lane_events.h"

#include "audit/fleet/cells.h"
#include "audit/fleet/failure.h"
#include "audit/ledger/inherit.h"
#include "audit/ledger/moves.h"
#include "core/model/test_name.h"

typedef struct {
    const LbHistory *history;
    LbLaneEvents *lane;
    const LbEntry *baseline;
    bool baseline_has_tree;
    const LbLedger *other;
    /* By today's test id. */
    LbCell *before;
    uint32_t *old_tests; /* its id in the baseline, or 0 if the baseline's test has moved away */
} Comparison;

const char *lb_fate_name(LbFate fate)
{
    static const char *const names[] = {"regressed", "silenced", "lost",  "removed", "fixed",
                                        "gained",    "changed",  "added", "moved",   NULL};
    return names[fate];
}

static void apply_moves(const Comparison *comparison, const GArray *moves, LbWhen after)
{
    for (size_t i = 0; i < moves->len; i++) {
        LbMove move = g_array_index(moves, LbMove, i);
        if (move.when <= after || !lb_cell_listed(comparison->before[move.from]))
            continue;
        comparison->before[move.to] = comparison->before[move.from];
        comparison->old_tests[move.to] = comparison->old_tests[move.from];
        comparison->before[move.from] = LB_NO_CELL;
        comparison->old_tests[move.from] = 0;
    }
}

static void follow_moves(const Comparison *comparison)
{
    const LbColumn *column = comparison->lane->column;
    for (uint32_t test = 0; test < comparison->history->test_count; test++)
        comparison->old_tests[test] = test;
    apply_moves(comparison, comparison->lane->ledger->state->moves,
                comparison->other ? 0 : lb_when(comparison->baseline->run->build));
    if (!comparison->other || !comparison->baseline->trust.lists_all ||
        !column->entry->trust.lists_all)
        return;
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(LbMove));
    lb_find_moves(comparison->history, column->run->build, comparison->before, column->cells,
                  moves);
    apply_moves(comparison, moves, 0);
}

/* Returns whether the loss is news. */
static bool inherit_loss(const Comparison *comparison, uint32_t test, LbLoss *loss)
{
    const LbLaneEvents *lane = comparison->lane;
    uint32_t old_test = comparison->old_tests[test];
    if (!lb_inherited_loss(lane->ledger, lane->column, test, comparison->other, old_test, loss))
        return false;
    g_array_append_val(lane->losses, *loss);
    return lb_same(loss->since->branch, lane->column->run->build->branch) &&
           loss->since->position <= lane->column->run->build->position;
}

/* Whether the test was lost after the baseline, and this run shows that it still is. */
static bool find_new_loss(const Comparison *comparison, uint32_t test, LbLoss *loss)
{
    const LbLaneEvents *lane = comparison->lane;
    const LbRecord *record = lb_ledger_record(lane->ledger, test);
    LbCell cell = lane->column->cells[test];
    if (comparison->other && !record->lost && inherit_loss(comparison, test, loss))
        return true;
    if (record->drop.devices && !record->lost && lb_cell_ran(cell)) {
        *loss = lb_drop_of(lane->ledger, test);
        return comparison->other ? loss->since->date > comparison->baseline->run->build->date
                                 : record->drop.since > lb_when(comparison->baseline->run->build);
    }
    if (!record->lost || !(lb_trust_shows_skip(&lane->column->entry->trust, cell) ||
                           (lb_cell_hollow(cell) && lb_record_is_failing(record))))
        return false;
    *loss = lb_loss_of(lane->ledger, test);
    if (!comparison->other)
        return record->lost > lb_when(comparison->baseline->run->build);
    return loss->since->date > comparison->baseline->run->build->date ||
           lb_trust_shows_execution(&comparison->baseline->trust, comparison->before[test]);
}

static LbFate fate_of_loss(const LbLoss *loss)
{
    if (lb_loss_is_silenced(loss))
        return LB_SILENCED;
    return lb_cell_listed(loss->is) ? LB_LOST : LB_REMOVED;
}

/* Where output is not seen a printed skip neither comes nor goes, and likewise with no tree. */
static bool both_would_show(const Comparison *comparison, LbCell hollow)
{
    const LbColumn *column = comparison->lane->column;
    if (lb_cell_without_program(hollow))
        return comparison->baseline_has_tree && column->reaches;
    return lb_run_shows_output(comparison->baseline->run) && lb_run_shows_output(column->run);
}

static LbFate fate_of_listed(const Comparison *comparison, uint32_t test, LbCell from, LbCell to)
{
    const LbEntry *before = comparison->baseline, *after = comparison->lane->column->entry;
    bool same_status = lb_cell_status(from) == lb_cell_status(to);
    bool still_lost = lb_ledger_record(comparison->lane->ledger, test)->lost;
    if (lb_cell_failed(to) && !lb_cell_failed(from))
        return LB_REGRESSED;
    if (lb_cell_failed(from) && lb_status_passed(lb_cell_status(to)) &&
        (!lb_cell_idle(to) || (lb_cell_without_program(to) && !still_lost)))
        return LB_FIXED;
    if (lb_cell_failed(from))
        return same_status ? LB_UNCHANGED : LB_CHANGED;
    if (same_status && lb_cell_hollow(from) != lb_cell_hollow(to) &&
        !both_would_show(comparison, lb_cell_hollow(from) ? from : to))
        return LB_UNCHANGED;
    if (!lb_trust_shows_execution(&before->trust, from) &&
        lb_trust_shows_execution(&after->trust, to) && !still_lost)
        return LB_GAINED;
    if (lb_cell_status(from) == LB_XFAIL && lb_cell_passed_cleanly(to))
        return LB_FIXED;
    return same_status && lb_cell_hollow(to) <= lb_cell_hollow(from) ? LB_UNCHANGED : LB_CHANGED;
}

/* For a test that has not newly stopped running. */
static LbFate fate_of(const Comparison *comparison, uint32_t test, LbCell from, LbCell to)
{
    const LbTrust *trust = &comparison->lane->column->entry->trust;
    bool shown =
        lb_cell_failed(to) || lb_trust_shows_execution(trust, to) || lb_trust_shows_skip(trust, to);
    if (!shown || (!lb_cell_listed(from) && !lb_cell_listed(to)))
        return LB_UNCHANGED;
    if (!lb_cell_listed(to) &&
        lb_name_is_placeholder(lb_history_name(comparison->history, test),
                               comparison->lane->column->run->signs.gtest_files))
        return lb_cell_failed(from) ? LB_FIXED : LB_UNCHANGED;
    if (!lb_cell_listed(to))
        return LB_REMOVED;
    if (lb_cell_listed(from))
        return fate_of_listed(comparison, test, from, to);
    if (comparison->baseline->trust.lists_all)
        return LB_ADDED;
    return lb_cell_failed(to) ? LB_REGRESSED : LB_UNCHANGED;
}

/* The baseline's reason, if both runs fail the test and say different things. */
static uint32_t replaced_reason(const Comparison *comparison, const LbEvent *event)
{
    if (!lb_cell_failed(event->from) || !lb_cell_failed(event->to))
        return 0;
    const LbHistory *history = comparison->history;
    const LbRun *before = comparison->baseline->run;
    const char *was = lb_failure_signature(history, before, event->old_test,
                                           lb_cell_status(event->from)),
               *is = lb_failure_signature(history, comparison->lane->column->run, event->test,
                                          lb_cell_status(event->to));
    if (!*was || !*is ||
        lb_failure_has_cause(history, before, event->old_test, lb_cell_status(event->from), is))
        return 0;
    return lb_store_reason(history->store, before, event->old_test);
}

/* As nearly all results are. */
static bool is_plain_pass(const Comparison *comparison, uint32_t test)
{
    const LbLaneEvents *lane = comparison->lane;
    const LbRecord *record = lb_ledger_record(lane->ledger, test);
    return lane->column->cells[test].bits == LB_PASS && comparison->before[test].bits == LB_PASS &&
           comparison->old_tests[test] == test && !comparison->other && !record->lost &&
           !record->drop.devices && comparison->baseline->trust.executes;
}

static void add_event(const Comparison *comparison, uint32_t test)
{
    uint32_t old_test = comparison->old_tests[test];
    if (is_plain_pass(comparison, test))
        return;
    LbEvent event = {.test = test,
                     .old_test = old_test ? old_test : test,
                     .from = comparison->before[test],
                     .to = comparison->lane->column->cells[test]};
    LbLoss loss;
    if (find_new_loss(comparison, test, &loss) && !lb_event_is_new_failure(&event)) {
        event.fate = fate_of_loss(&loss);
        event.devices = loss.devices;
        event.from = loss.was;
    } else {
        event.fate = fate_of(comparison, test, event.from, event.to);
    }
    /* A move must not hide that the test also broke or stopped running. */
    if (event.old_test != test && event.fate > LB_REMOVED && lb_cell_listed(event.to))
        event.fate = LB_MOVED;
    event.old_reason = replaced_reason(comparison, &event);
    if (event.old_reason && event.fate == LB_UNCHANGED)
        event.fate = LB_CHANGED;
    if (event.fate != LB_UNCHANGED)
        g_array_append_val(comparison->lane->events, event);
}

void lb_find_events(LbLaneEvents *lane, const LbHistory *history, const LbEntry *baseline,
                    const LbLedger *other)
{
    g_autofree LbCell *before = lb_history_cells(history, baseline->run);
    g_autofree uint32_t *old_tests = g_new(uint32_t, history->test_count);
    g_autoptr(LbReaches) reaches = lb_store_reaches(history->store, baseline->run);
    Comparison comparison = {history, lane, baseline, reaches != NULL, other, before, old_tests};
    follow_moves(&comparison);
    /* A test that sleeps in the ledger was gone by the previous sound run already. */
    if (baseline == lb_column_sound_before(lane->column))
        LB_EACH_LISTED (test, before, lane->ledger->awake, history->test_count)
            add_event(&comparison, test);
    else
        for (uint32_t test = 1; test < history->test_count; test++)
            add_event(&comparison, test);
    lb_history_sort_tests(history, lane->events);
}

const LbEvent *lb_event_of_test(const LbLaneEvents *lane, uint32_t test)
{
    return lb_history_find_test(lane->ledger->history, lane->events, test);
}
