/* One lane's failures, losses and the like, test by test. */
#include "audit/ready/ready.h"

#include "audit/answers/diff.h"
#include "audit/ledger/losses.h"
#include "core/base/date.h"
#include "core/model/test_name.h"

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
    if (!waiver && tally == LB_LOST)
        waiver = lb_waivers_cover(readiness->waivers, "feature-drift", lane, name, lane);
    if (!waiver && tally == LB_LOST && !lb_window_lists(readiness->window, test))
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

static void count_loss(const Lane *lane, uint32_t test, LbCell was, const char *build)
{
    LbCell cell = lane->column->cells[test];
    count(lane, lb_status_failed(lb_cell_status(was)) ? LB_SILENCED : LB_LOST, test,
          "%s in %s, now %s", lb_status_name(lb_cell_status(was)), build, lb_cell_fate(cell));
}

static bool skipped_everything(const Lane *lane, uint32_t test)
{
    const LbWindow *window = lane->readiness->window;
    const char *line = lane->column->cells[test] & LB_CELL_HOLLOW
                           ? lb_column_reason(window, lane->column, test)
                           : NULL;
    return line && !lb_convention_finds(window->history->config, "partial-skip", line);
}

/* A release branch does not shed what was silenced on the branch that it is compared against. */
static void count_inherited(const Lane *lane)
{
    const LbHistory *other = lane->readiness->other_branch;
    LbLane *there = other ? lb_history_lane(other, lane->column->lane->name) : NULL;
    const LbTrail *trails = there ? lb_lane_track(other, there)->trails : NULL;
    for (uint32_t test = 1; trails && test < lane->readiness->window->history->test_count; test++) {
        LbCell cell = lane->column->cells[test];
        if (lb_trail_is_silenced(&trails[test]) &&
            !lane->column->lane->track->trails[test].proved &&
            lb_run_shows_skip(lane->column->run, cell))
            count_loss(lane, test, trails[test].cell, trails[test].proved->build);
    }
}

static void count_from_history(const Lane *lane, uint32_t test, const LbTrail *trail)
{
    const LbHistory *history = lane->readiness->window->history;
    const LbColumn *column = lane->column;
    int64_t since = lb_losses_since(lane->readiness);
    /* A broken run is no baseline, but what it plainly shows still counts against it. */
    bool lost_now = trail->proved && trail->proved->entry != column->entry &&
                    lb_run_shows_skip(column->run, column->cells[test]) &&
                    !lb_name_is_placeholder(lb_history_name(history, test));
    bool failed = lb_status_failed(lb_cell_status(trail->cell));
    if (trail->proved && (trail->lost ? failed || trail->lost->date >= since : lost_now))
        count_loss(lane, test, trail->cell, trail->proved->build);
    else if (trail->hollowed && trail->hollowed->date >= since && skipped_everything(lane, test))
        count(lane, LB_LOST, test, "it has printed a skip since %s", trail->hollowed->build);
    if (lb_trail_is_flaky(trail) && column->cells[test])
        count(lane, LB_FLAKY, test, "%s",
              lb_column_status(column, test) == LB_FLAKYPASS ? "it passed only on a retry"
              : trail->retries                               ? "it needed a retry in a recent run"
                                                             : "it keeps flipping");
}

static void count_changes(const Lane *lane, const LbRun *baseline)
{
    g_autoptr(GArray) changes =
        lb_changes(lane->readiness->window->history, baseline, lane->column);
    const char *build = baseline->build->name;
    for (size_t i = 0; i < changes->len; i++) {
        LbChange change = g_array_index(changes, LbChange, i);
        bool gone = (lb_same(change.kind, "removed") && lb_run_executed(baseline, change.from)) ||
                    (lb_status_passed(change.from) && skipped_everything(lane, change.test));
        bool already = lane->counted[change.test] & (1 << LB_SILENCED | 1 << LB_LOST);
        /* History follows moves step by step; a direct comparison may miss one that it knows. */
        bool moved = false;
        const GArray *moves = lane->column->lane->track->moves;
        for (size_t m = 0; !change.to && m < moves->len; m++)
            moved |= g_array_index(moves, LbMove, m).from == change.test;
        if (!already && !moved &&
            (gone || lb_same(change.kind, "lost") || lb_same(change.kind, "silenced")))
            count_loss(lane, change.test, change.from, build);
        if (lb_same(change.kind, "regressed") || (!change.from && lb_status_failed(change.to)))
            count(lane, LB_REGRESSIONS, change.test, "%s in %s",
                  change.from ? lb_status_name(lb_cell_status(change.from)) : "not failing", build);
        if (change.to == LB_XFAIL && change.from != LB_XFAIL)
            count(lane, LB_NEW_XFAILS, change.test, "%s in %s",
                  change.from ? lb_status_name(lb_cell_status(change.from)) : "absent", build);
    }
}

void lb_tally_lane(const LbReadiness *readiness, const LbColumn *column, json_t **tallies)
{
    LbWindow *window = readiness->window;
    const LbHistory *history = window->history;
    g_autofree uint8_t *counted = g_malloc0(history->test_count);
    Lane lane = {readiness, column, tallies, counted};
    const LbTrail *trails = lb_lane_track(history, column->lane)->trails;
    for (uint32_t test = 1; test < history->test_count; test++) {
        LbStatus status = lb_column_status(column, test);
        const char *reason = lb_status_failed(status) || column->cells[test] & LB_CELL_HOLLOW
                                 ? lb_column_reason(window, column, test)
                                 : NULL;
        if (lb_status_failed(status))
            count(&lane, LB_FAILURES, test, "%s%s%s", lb_status_name(status), reason ? ": " : "",
                  reason ? reason : "");
        if (column->cells[test] & LB_CELL_HOLLOW && lb_column_executed(column, test))
            count(&lane, LB_HOLLOW, test, "it printed \"%s\"", reason ? reason : "");
        count_from_history(&lane, test, &trails[test]);
    }
    count_inherited(&lane);
    const LbRun *baseline = lb_baseline(history, column, readiness->against);
    if (baseline)
        count_changes(&lane, baseline);
}
