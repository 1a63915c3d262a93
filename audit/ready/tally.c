/* One lane's failures, losses and the like, test by test. */
#include "audit/ready/ready.h"

#include "core/base/date.h"

typedef struct {
    const LbReadiness *readiness;
    const LbColumn *column;
    json_t **tallies;
    uint8_t *counted; /* by test id, a bit for each tally */
} Lane;

const char *lb_tally_waiver(const LbReadiness *readiness, int tally, const char *lane,
                            uint32_t test)
{
    /* The names by which a waiver's `rule` knows them. */
    static const char *const rules[LB_TALLIES] = {
        "failure", "silenced-failure", "coverage-lost", "failure",
        "flaky",   "hollow-pass",      "failure"};
    const char *name = lb_history_name(readiness->window->history, test);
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
                              : readiness->window->history->build->date - LB_LOSS_DAYS * LB_DAY;
}

static void count(const Lane *lane, int tally, uint32_t test, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
static void count(const Lane *lane, int tally, uint32_t test, const char *format, ...)
{
    if (lane->counted[test] & 1 << tally)
        return;
    lane->counted[test] |= (uint8_t)(1 << tally);
    const char *name = lb_history_name(lane->readiness->window->history, test),
               *lane_name = lane->column->lane->name;
    const char *waiver = lb_tally_waiver(lane->readiness, tally, lane_name, test);
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(lane->tallies[tally],
                          json_pack("{s:s, s:s, s:o, s:s?}", "test", name, "lane", lane_name,
                                    "detail", json_vsprintf(format, arguments), "waiver", waiver));
    va_end(arguments);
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

void lb_tally_lane(const LbReadiness *readiness, const LbColumn *column, json_t **tallies)
{
    LbWindow *window = readiness->window;
    const LbHistory *history = window->history;
    g_autofree uint8_t *counted = g_malloc0(history->test_count);
    Lane lane = {readiness, column, tallies, counted};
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
