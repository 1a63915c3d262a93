/* Limits on what the tests showed, for the fleet and for each lane that has its own. */
#include "audit/ready/tally.h"

static const struct {
    const char *key, *title;
    double default_limit; /* negative for none */
    bool needs_baseline;
} tallied[LB_TALLY_KINDS] = {
    [LB_TALLY_FAILURES] = {"max-failures", "Failures", 0, false},
    [LB_TALLY_SILENCED] = {"silenced-failures", "Silenced failures", 0, false},
    [LB_TALLY_LOST] = {"max-lost-tests", "Lost coverage", 0, false},
    [LB_TALLY_REGRESSIONS] = {"max-regressions", "Regressions", -1, true},
    [LB_TALLY_FLAKY] = {"max-flaky", "Flaky tests", -1, false},
    [LB_TALLY_HOLLOW] = {"max-hollow", "Hollow passes", -1, false},
    [LB_TALLY_NEW_XFAILS] = {"max-new-xfails", "New XFAILs", -1, true},
};

/* The whole fleet, or one lane. */
typedef struct {
    const LbColumn *only;
    const LbSection *section;
} Scope;

static bool is_measurable(const LbReadiness *readiness, Scope scope, LbTallyKind tally)
{
    LB_EACH (const LbColumn, column, readiness->window->columns) {
        if (scope.only && column != scope.only)
            continue;
        if (tallied[tally].needs_baseline &&
            !lb_events_of_lane(readiness->events, column->lane)->baseline)
            return false;
        if (tally == LB_TALLY_HOLLOW && !column->run->outputs && column->run->executed)
            return false;
    }
    return true;
}

static LbGate *add_gate(LbReadiness *readiness, Scope scope, const char *key, const char *title)
{
    LbGate *gate = lb_gates_add(readiness->gates, key, title);
    gate->lane = g_strdup(scope.only ? scope.only->lane->name : NULL);
    return gate;
}

/* A lane's own limit replaces the default one, and adds to one that the config sets. */
static bool counts_in(Scope scope, const char *key, const LbColumn *column)
{
    if (scope.only)
        return column == scope.only;
    return lb_setting_number(scope.section, key) >= 0 ||
           lb_setting_number(column->lane->section, key) < 0;
}

/* Returns how many are not waived. */
static int64_t add_cases(LbGate *gate, Scope scope, const GPtrArray *cases)
{
    LB_EACH (const LbTallyCase, one, cases) {
        if (!counts_in(scope, gate->name, one->column))
            continue;
        g_autofree char *aside = one->waiver ? g_strdup_printf(" (waiver %s)", one->waiver) : NULL;
        lb_strings_printf(gate->details, "%s on %s: %s%s", one->test, one->column->lane->name,
                          one->detail, aside ? aside : "");
        if (one->waiver)
            gate->waived++;
        else
            lb_strings_add(gate->tests, one->test);
    }
    lb_strings_sort(gate->tests);
    return gate->details->len - gate->waived;
}

static void add_tally_gate(LbReadiness *readiness, Scope scope, LbTallyKind tally,
                           const GPtrArray *cases)
{
    double configured = lb_setting_number(scope.section, tallied[tally].key),
           limit = configured >= 0 ? configured : tallied[tally].default_limit;
    if (scope.only && configured < 0)
        return;
    LbGate *gate = add_gate(readiness, scope, tallied[tally].key, tallied[tally].title);
    int64_t value = add_cases(gate, scope, cases);
    bool measurable = is_measurable(readiness, scope, tally);
    if (measurable || value)
        gate->value = lb_measure_count(value);
    if (limit < 0)
        return;
    gate->limit = lb_measure_count((int64_t)limit);
    if (!measurable) {
        gate->passed = LB_UNKNOWN;
        gate->advice = tally == LB_TALLY_HOLLOW
                           ? "Ingest passing tests' output: lit's JSON, or a log made with -a."
                           : "Ingest an earlier complete run of every lane.";
    }
    if ((double)value > limit)
        gate->passed = LB_FALSE;
}

/* A missing run could still lift a total, so a shortfall fails only when all have reported. */
static void add_minimum_gate(LbReadiness *readiness, Scope scope, const char *key,
                             const char *title, LbMeasure value, bool whole)
{
    double limit = lb_setting_number(scope.section, key);
    if (limit < 0)
        return;
    LbGate *gate = add_gate(readiness, scope, key, title);
    gate->limit = (LbMeasure){value.kind, limit, NULL};
    gate->value = value;
    if (value.number < limit)
        gate->passed = whole ? LB_FALSE : LB_UNKNOWN;
}

static void add_scope(LbReadiness *readiness, Scope scope, const LbTally *tallies)
{
    for (LbTallyKind tally = 0; tally < LB_TALLY_KINDS; tally++)
        add_tally_gate(readiness, scope, tally, tallies->cases[tally]);
    int64_t executed = 0, passed = 0, attempted = 0;
    bool whole = true;
    LB_EACH (const LbLane, lane, readiness->history->lanes) {
        const LbColumn *column = lb_window_column(readiness->window, lane->name);
        if (lane->retired || (scope.only && column != scope.only))
            continue;
        whole &=
            column ? lb_run_is_complete(column->run) && !column->run->unnamed_tests : !lane->due;
        executed += column ? column->run->executed : 0;
        passed += column ? lb_run_clean_passes(column->run) : 0;
        attempted += column ? lb_run_attempted(column->run) : 0;
    }
    add_minimum_gate(
        readiness, scope, "min-pass-rate", "Pass rate, %",
        (LbMeasure){LB_MEASURE_PERCENT, 100.0 * (double)passed / (double)MAX(attempted, 1), NULL},
        whole);
    add_minimum_gate(readiness, scope, "min-executed", "Executed tests", lb_measure_count(executed),
                     whole);
}

void lb_add_result_gates(LbReadiness *readiness)
{
    g_auto(LbTally) tally = lb_tally(readiness);
    add_scope(readiness, (Scope){NULL, lb_config_section(readiness->history->config, "gates", "")},
              &tally);
    LB_EACH (const LbColumn, column, readiness->window->columns)
        add_scope(readiness, (Scope){column, column->lane->section}, &tally);
}
