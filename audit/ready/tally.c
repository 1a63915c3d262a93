#include "audit/ready/tally.h"

#include "core/base/date.h"

typedef struct {
    const LbReadiness *readiness;
    const LbColumn *column;
    LbTally *tally;
    uint8_t *counted; /* by test id, a bit for each tally */
} Lane;

static const char *find_waiver(const LbReadiness *readiness, LbTallyKind tally, const char *lane,
                               uint32_t test)
{
    /* The names by which a waiver's `rule` knows them. */
    static const char *const rules[LB_TALLY_KINDS] = {
        "failure", "silenced-failure", "coverage-lost", "failure",
        "flaky",   "hollow-pass",      "failure"};
    const char *name = lb_history_name(readiness->history, test);
    const char *waiver = lb_waivers_cover(readiness->waivers, rules[tally], lane, name, lane);
    /* The audit reports some losses under other headings, and waiving those counts here too. */
    if (!waiver && tally == LB_TALLY_LOST)
        waiver = lb_waivers_cover(readiness->waivers, "feature-drift", lane, name, lane);
    if (!waiver && tally == LB_TALLY_LOST && !lb_window_lists(readiness->window, test))
        waiver = lb_waivers_cover(readiness->waivers, rules[tally], LB_DELETED_TESTS, name, lane);
    return waiver;
}

int64_t lb_losses_since(const LbReadiness *readiness)
{
    return readiness->against ? readiness->against->date + 1
                              : readiness->history->build->date - LB_LOSS_DAYS * LB_DAY;
}

static void count(const Lane *lane, LbTallyKind tally, uint32_t test, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
static void count(const Lane *lane, LbTallyKind tally, uint32_t test, const char *format, ...)
{
    if (lane->counted[test] & 1 << tally)
        return;
    lane->counted[test] |= (uint8_t)(1 << tally);
    va_list arguments;
    va_start(arguments, format);
    LbTallyCase one = {lb_history_name(lane->readiness->history, test), lane->column,
                       g_strdup_vprintf(format, arguments),
                       find_waiver(lane->readiness, tally, lane->column->lane->name, test)};
    va_end(arguments);
    g_ptr_array_add(lane->tally->cases[tally], g_memdup2(&one, sizeof one));
}

static void count_losses(const Lane *lane, const LbLaneEvents *events)
{
    for (size_t i = 0; i < events->losses->len; i++) {
        const LbLoss *loss = &g_array_index(events->losses, LbLoss, i);
        const LbEvent *event =
            lane->readiness->against ? lb_event_of_test(events, loss->test) : NULL;
        if (lb_loss_is_silenced(loss) || loss->since->date >= lb_losses_since(lane->readiness) ||
            (event && (event->fate == LB_LOST || event->fate == LB_REMOVED) &&
             event->from.bits == loss->was.bits))
            count(lane, lb_loss_is_silenced(loss) ? LB_TALLY_SILENCED : LB_TALLY_LOST, loss->test,
                  "%s in %s, now %s", lb_cell_name(loss->was), loss->proved->name,
                  lb_loss_words(loss));
    }
}

static void count_changes(const Lane *lane, const LbLaneEvents *events)
{
    for (size_t i = 0; i < events->events->len; i++) {
        const LbEvent *event = &g_array_index(events->events, LbEvent, i);
        const char *was = lb_cell_name(event->from), *build = events->baseline->build->name;
        if (lb_event_is_new_failure(event))
            count(lane, LB_TALLY_REGRESSIONS, event->test, "%s in %s", was ? was : "not failing",
                  build);
        if (lb_cell_status(event->to) == LB_XFAIL && lb_cell_status(event->from) != LB_XFAIL)
            count(lane, LB_TALLY_NEW_XFAILS, event->test, "%s in %s", was ? was : "absent", build);
    }
}

static const char *flaky_words(LbCell cell, const LbRecord *record)
{
    if (lb_cell_status(cell) == LB_FLAKYPASS)
        return "it passed only on a retry";
    return record->retries ? "it needed a retry in a recent run" : "it keeps flipping";
}

static void count_lane(const LbReadiness *readiness, const LbColumn *column, LbTally *tally)
{
    LbWindow *window = readiness->window;
    const LbHistory *history = window->history;
    g_autofree uint8_t *counted = g_malloc0(history->test_count);
    Lane lane = {readiness, column, tally, counted};
    const LbLaneEvents *events = lb_events_of_lane(readiness->events, column->lane);
    for (uint32_t test = 1; test < history->test_count; test++) {
        LbCell cell = column->cells[test];
        const LbRecord *record = lb_ledger_record(events->ledger, test);
        const char *reason = lb_cell_failed(cell) || lb_cell_hollow(cell)
                                 ? lb_column_reason(window, column, test)
                                 : NULL;
        if (lb_cell_failed(cell))
            count(&lane, LB_TALLY_FAILURES, test, "%s%s%s", lb_cell_name(cell), reason ? ": " : "",
                  reason ? reason : "");
        if (lb_cell_hollow(cell) && lb_column_executed(column, test))
            count(&lane, LB_TALLY_HOLLOW, test, "it printed \"%s\"", reason ? reason : "");
        if (lb_record_is_flaky(record) && lb_cell_listed(cell))
            count(&lane, LB_TALLY_FLAKY, test, "%s", flaky_words(cell, record));
    }
    count_losses(&lane, events);
    count_changes(&lane, events);
}

static void free_case(void *data)
{
    g_free(((LbTallyCase *)data)->detail);
    g_free(data);
}

/* The sort is stable, and the lanes are counted in order. */
static int compare_cases(const void *a, const void *b)
{
    return strcmp((*(LbTallyCase *const *)a)->test, (*(LbTallyCase *const *)b)->test);
}

LbTally lb_tally(const LbReadiness *readiness)
{
    LbTally tally;
    for (LbTallyKind kind = 0; kind < LB_TALLY_KINDS; kind++)
        tally.cases[kind] = g_ptr_array_new_with_free_func(free_case);
    LB_EACH (const LbColumn, column, readiness->window->columns)
        if (!column->lane->retired)
            count_lane(readiness, column, &tally);
    for (LbTallyKind kind = 0; kind < LB_TALLY_KINDS; kind++)
        g_ptr_array_sort(tally.cases[kind], compare_cases);
    return tally;
}

void lb_tally_clear(LbTally *tally)
{
    for (LbTallyKind kind = 0; kind < LB_TALLY_KINDS; kind++)
        g_ptr_array_unref(tally->cases[kind]);
}

bool lb_lane_has_open_problem(const LbReadiness *readiness, const LbLane *lane)
{
    const LbLedger *ledger = lb_ledger_of(readiness->survey->ledgers, lane);
    for (uint32_t test = 1; test < ledger->history->test_count; test++) {
        const LbRecord *record = lb_ledger_record(ledger, test);
        LbTallyKind tally = LB_TALLY_FAILURES;
        if (record->lost)
            tally = lb_record_is_failing(record) ? LB_TALLY_SILENCED : LB_TALLY_LOST;
        bool counts = lb_record_is_failing(record) ||
                      (record->lost &&
                       lb_ledger_build(ledger, record->lost)->date >= lb_losses_since(readiness));
        if (counts && !find_waiver(readiness, tally, lane->name, test))
            return true;
    }
    return false;
}
