#include "audit/ready/tally.h"

#include "audit/answers/issues.h"

typedef struct {
    const LbReadiness *readiness;
    const LbColumn *column;
    LbTally *tally;
} Lane;

const char *lb_tally_rule(LbTallyKind tally)
{
    static const char *const rules[LB_TALLY_KINDS] = {
        [LB_TALLY_FAILURES] = "failure",   [LB_TALLY_SILENCED] = "silenced-failure",
        [LB_TALLY_LOST] = "coverage-lost", [LB_TALLY_REGRESSIONS] = "failure",
        [LB_TALLY_FLAKY] = "flaky",        [LB_TALLY_HOLLOW] = "hollow-pass",
        [LB_TALLY_NEW_XFAILS] = "failure",
    };
    return rules[tally];
}

static const char *waiver_of(LbWaivers *waivers, LbTallyKind tally, const char *test,
                             const char *lane)
{
    return lb_waivers_cover(waivers, lb_tally_rule(tally), lane, test, lane);
}

const char *lb_failure_waiver(LbWaivers *waivers, const char *test, const char *lane)
{
    return waiver_of(waivers, LB_TALLY_FAILURES, test, lane);
}

static LbTallyKind tally_of(const LbLoss *loss)
{
    return lb_loss_is_silenced(loss) ? LB_TALLY_SILENCED : LB_TALLY_LOST;
}

static LbExcuse find_waiver(const LbReadiness *readiness, LbTallyKind tally, const char *lane,
                            uint32_t test)
{
    const char *name = lb_history_name(readiness->history, test), *rule = lb_tally_rule(tally);
    const char *waiver = waiver_of(readiness->waivers, tally, name, lane);
    /* The audit reports some losses under other headings, and waiving those counts here too. */
    if (!waiver && tally == LB_TALLY_LOST)
        waiver = lb_waivers_cover(readiness->waivers, "feature-drift", lane, name, lane);
    if (!waiver && tally == LB_TALLY_LOST && !lb_window_lists(readiness->window, test))
        waiver = lb_waivers_cover(readiness->waivers, rule, LB_DELETED_TESTS, name, lane);
    return (LbExcuse){"waiver", waiver};
}

static LbExcuse excuse_loss(const LbReadiness *readiness, const char *lane, const LbLoss *loss)
{
    LbAcceptance *accepted = lb_acceptance_for(readiness->accepted, readiness->history, loss->test,
                                               lane, loss->since->date);
    if (!accepted)
        return find_waiver(readiness, tally_of(loss), lane, loss->test);
    accepted->closed++;
    return (LbExcuse){"accepted", accepted->name};
}

/* A silenced failure counts for ever, and any other loss for a while. */
static bool still_counts(const LbReadiness *readiness, const LbLoss *loss)
{
    return loss->since->date >= lb_losses_since(readiness) ||
           (lb_loss_is_silenced(loss) &&
            !lb_loss_is_revert(readiness->window, readiness->survey->ledgers, loss));
}

int64_t lb_losses_since(const LbReadiness *readiness)
{
    return readiness->against ? readiness->against->date + 1
                              : lb_recent_losses_since(readiness->history);
}

/* Takes `detail`. */
static void add_case(const Lane *lane, LbTallyKind tally, uint32_t test, char *detail,
                     LbExcuse excuse)
{
    g_autofree char *owned = detail;
    size_t size = strlen(owned) + 1;
    LbTallyCase *one = g_malloc(sizeof *one + size);
    *one = (LbTallyCase){lb_history_name(lane->readiness->history, test), lane->column, excuse};
    memcpy(one->detail, owned, size);
    g_ptr_array_add(lane->tally->cases[tally], one);
}

static void count(const Lane *lane, LbTallyKind tally, uint32_t test, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
static void count(const Lane *lane, LbTallyKind tally, uint32_t test, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_case(lane, tally, test, g_strdup_vprintf(format, arguments),
             find_waiver(lane->readiness, tally, lane->column->lane->name, test));
    va_end(arguments);
}

static void count_losses(const Lane *lane, const LbLaneEvents *events)
{
    for (size_t i = 0; i < events->losses->len; i++) {
        const LbLoss *loss = &g_array_index(events->losses, LbLoss, i);
        const LbEvent *event =
            lane->readiness->against ? lb_event_of_test(events, loss->test) : NULL;
        bool is_news = event && lb_fate_is_loss(event->fate) && event->from.bits == loss->was.bits;
        if (!is_news && !still_counts(lane->readiness, loss))
            continue;
        add_case(lane, tally_of(loss), loss->test,
                 g_strdup_printf("%s in %s, now %s", lb_cell_name(loss->was), loss->proved->name,
                                 lb_loss_words(loss).text),
                 excuse_loss(lane->readiness, lane->column->lane->name, loss));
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
    if (record->retries)
        return "it needed a retry in a recent run";
    return "its failure comes and goes";
}

static void count_failure(const Lane *lane, const GPtrArray *issues, uint32_t test,
                          const char *reason)
{
    const LbIssue *issue = lb_issue_for(issues, lane->readiness->window, lane->column, test);
    g_autofree char *label = issue ? lb_issue_label(issue) : NULL;
    count(lane, LB_TALLY_FAILURES, test, "%s%s%s%s%s", lb_cell_name(lane->column->cells[test]),
          reason ? ": " : "", reason ? reason : "", label ? "; known issue " : "",
          label ? label : "");
}

static void count_lane(const LbReadiness *readiness, const LbColumn *column, LbTally *tally)
{
    LbWindow *window = readiness->window;
    const LbHistory *history = window->history;
    Lane lane = {readiness, column, tally};
    g_autoptr(GPtrArray) issues = lb_issues_new(history->config);
    const LbLaneEvents *events = lb_events_of_lane(readiness->events, column->lane);
    for (uint32_t test = 1; test < history->test_count; test++) {
        LbCell cell = column->cells[test];
        const LbRecord *record = lb_ledger_record(events->ledger, test);
        const char *reason = lb_cell_failed(cell) || lb_cell_hollow(cell)
                                 ? lb_column_reason(window, column, test)
                                 : NULL;
        if (lb_cell_failed(cell))
            count_failure(&lane, issues, test, reason);
        if (lb_cell_hollow(cell) && lb_column_executed(column, test))
            count(&lane, LB_TALLY_HOLLOW, test,
                  lb_cell_without_program(cell) ? "%s" : "it printed \"%s\"", reason ? reason : "");
        if (lb_is_flaky(readiness->events->recent, events->ledger, test) && lb_cell_listed(cell))
            count(&lane, LB_TALLY_FLAKY, test, "%s", flaky_words(cell, record));
    }
    count_losses(&lane, events);
    count_changes(&lane, events);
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
        tally.cases[kind] = g_ptr_array_new_with_free_func(g_free);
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

/* Those that would count. */
static GArray *open_losses(const LbReadiness *readiness, const LbLedger *ledger)
{
    g_autoptr(GArray) losses =
        lb_ledger_losses(ledger, readiness->against ? NULL : readiness->window);
    GArray *open = g_array_new(false, false, sizeof(LbLoss));
    for (size_t i = 0; i < losses->len; i++) {
        const LbLoss *loss = &g_array_index(losses, LbLoss, i);
        if (still_counts(readiness, loss) && !excuse_loss(readiness, ledger->lane->name, loss).name)
            g_array_append_val(open, *loss);
    }
    return open;
}

bool lb_ledger_has_open_problem(const LbReadiness *readiness, const LbLedger *ledger)
{
    for (uint32_t test = 1; test < readiness->history->test_count; test++) {
        const LbRecord *record = lb_ledger_record(ledger, test);
        if (lb_record_is_failing(record) && !record->lost &&
            !find_waiver(readiness, LB_TALLY_FAILURES, ledger->lane->name, test).name)
            return true;
    }
    g_autoptr(GArray) losses = open_losses(readiness, ledger);
    return losses->len > 0;
}

/* The lane's own, or the one that it had when this branch began. NULL if it never ran. */
static const LbLedger *last_ledger(const LbReadiness *readiness, const char *name)
{
    const LbEvents *events = readiness->events;
    const LbLane *own = lb_history_lane(readiness->history, name),
                 *at_fork = events->fork ? lb_history_lane(events->fork, name) : NULL;
    if (own && own->entries->len)
        return lb_ledger_of(readiness->survey->ledgers, own);
    return at_fork ? lb_ledger_of(events->fork_ledgers, at_fork) : NULL;
}

LbStrings *lb_silenced_on_absent_lane(const LbReadiness *readiness, const char *lane)
{
    const LbLedger *ledger = last_ledger(readiness, lane);
    g_autoptr(GArray) losses = ledger ? open_losses(readiness, ledger) : NULL;
    LbStrings *tests = lb_strings_new();
    for (size_t i = 0; losses && i < losses->len; i++) {
        const LbLoss *loss = &g_array_index(losses, LbLoss, i);
        if (lb_loss_is_silenced(loss))
            lb_strings_add(tests, lb_history_name(readiness->history, loss->test));
    }
    lb_strings_sort(tests);
    return tests;
}
