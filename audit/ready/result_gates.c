/* Limits on what the tests showed, for the fleet and for each lane that has its own. */
#include "audit/ready/remedy.h"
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

/* What blocks comes first, so that no list cuts it. Returns how many do. */
static int64_t add_cases(LbGate *gate, Scope scope, const GPtrArray *cases)
{
    g_autoptr(LbStrings) excused = lb_strings_new();
    /* There may be a million, so the names stay the store's. */
    g_ptr_array_set_free_func(gate->tests, NULL);
    LB_EACH (const LbTallyCase, one, cases) {
        if (!counts_in(scope, gate->name, one->column))
            continue;
        const char *lane = one->column->lane->name;
        if (one->excuse.name) {
            lb_strings_printf(excused, "%s on %s: %s (%s %s)", one->test, lane, one->detail,
                              one->excuse.kind, one->excuse.name);
        } else {
            lb_strings_printf(gate->details, "%s on %s: %s", one->test, lane, one->detail);
            g_ptr_array_add(gate->tests, (void *)one->test);
        }
    }
    gate->waived = excused->len;
    g_ptr_array_extend_and_steal(gate->details, g_steal_pointer(&excused));
    lb_strings_sort(gate->tests);
    return lb_gate_problems(gate);
}

/* Tests that block on the same lanes. */
typedef struct {
    LbStrings *lanes, *tests;
} Group;

static void free_group(void *data)
{
    g_ptr_array_unref(((Group *)data)->lanes);
    g_ptr_array_unref(((Group *)data)->tests);
    g_free(data);
}

static GHashTable *group_by_lanes(const LbGate *gate, Scope scope, const GPtrArray *cases)
{
    GHashTable *groups = lb_table_new(free_group);
    g_autoptr(LbStrings) lanes = lb_strings_new();
    for (size_t i = 0; i < cases->len; i++) {
        const LbTallyCase *one = cases->pdata[i], *next = lb_array_at(cases, i + 1);
        if (!one->excuse.name && counts_in(scope, gate->name, one->column))
            lb_strings_add(lanes, one->column->lane->name);
        if (!lanes->len || (next && next->test == one->test))
            continue;
        g_autofree char *key = lb_strings_join(lanes, "\n", 0);
        if (!g_hash_table_contains(groups, key))
            g_hash_table_insert(
                groups, g_strdup(key),
                g_memdup2(&(Group){lb_strings_copy(lanes), g_ptr_array_new()}, sizeof(Group)));
        g_ptr_array_add(((Group *)g_hash_table_lookup(groups, key))->tests, (void *)one->test);
        g_ptr_array_set_size(lanes, 0);
    }
    return groups;
}

static void offer_remedies(LbReadiness *readiness, LbGate *gate, Scope scope, LbTallyKind tally,
                           const GPtrArray *cases)
{
    g_autoptr(GHashTable) groups = group_by_lanes(gate, scope, cases);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(groups);
    LB_EACH (const char, key, keys) {
        const Group *group = g_hash_table_lookup(groups, key);
        LbSelection selection = {.tests = group->tests, .lanes = group->lanes};
        if (tally == LB_TALLY_SILENCED || tally == LB_TALLY_LOST) {
            lb_offer_acceptance(readiness, gate, selection);
        } else {
            selection.rule = lb_tally_rule(tally);
            lb_offer_waiver(readiness, gate, selection);
        }
    }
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
    if ((double)value > limit) {
        gate->passed = LB_FALSE;
        offer_remedies(readiness, gate, scope, tally, cases);
    }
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
        if (lb_lane_has_ended(lane) || (scope.only && column != scope.only))
            continue;
        if (!column) {
            whole &= !lane->due;
            continue;
        }
        whole &= lb_run_is_complete(column->run) && !column->run->unnamed_tests;
        executed += column->run->executed;
        passed += lb_run_clean_passes(column->run);
        attempted += lb_run_attempted(column->run);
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
