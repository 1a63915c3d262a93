#include "audit/ready/ready.h"

static const struct {
    const char *key, *title;
    double default_limit; /* negative for none */
    bool needs_baseline;
} tallied[LB_TALLIES] = {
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

static int compare_cases(const json_t *a, const json_t *b)
{
    int order = g_strcmp0(lb_json_text(a, "test"), lb_json_text(b, "test"));
    return order ? order : g_strcmp0(lb_json_text(a, "lane"), lb_json_text(b, "lane"));
}

static bool is_measurable(const LbReadiness *readiness, Scope scope, int tally)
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

static void add_tally_gate(LbReadiness *readiness, Scope scope, int tally, const json_t *cases)
{
    const char *key = tallied[tally].key;
    double configured = lb_setting_number(scope.section, key),
           limit = configured >= 0 ? configured : tallied[tally].default_limit;
    if (scope.only && configured < 0)
        return;
    json_t *gate = lb_gate(readiness, key, tallied[tally].title, LB_TRUE);
    int64_t value = 0, waived = 0;
    LB_EACH_JSON (one, cases) {
        const LbColumn *column = lb_window_column(readiness->window, lb_json_text(one, "lane"));
        /* A lane's own limit replaces the default one, and adds to one that the config sets. */
        if (scope.only ? column != scope.only
                       : configured < 0 && lb_setting_number(column->lane->section, key) >= 0)
            continue;
        const char *waiver = lb_json_text(one, "waiver");
        *(waiver ? &waived : &value) += 1;
        if (!waiver)
            json_array_append(lb_json_list(gate, "tests"), json_object_get(one, "test"));
        lb_json_add_printf(lb_json_list(gate, "details"), "%s on %s: %s%s%s%s",
                           lb_json_text(one, "test"), column->lane->name,
                           lb_json_text(one, "detail"), waiver ? " (waiver " : "",
                           waiver ? waiver : "", waiver ? ")" : "");
    }
    lb_json_sort_texts(lb_json_list(gate, "tests"));
    bool measurable = is_measurable(readiness, scope, tally);
    lb_json_set_text(gate, "lane", scope.only ? scope.only->lane->name : NULL);
    lb_json_set_int(gate, "waived", waived);
    if (measurable || value)
        lb_json_set_int(gate, "value", value);
    if (limit < 0)
        return;
    lb_json_set_int(gate, "limit", (int64_t)limit);
    json_object_set(gate, "passed",
                    (double)value > limit ? json_false()
                    : measurable          ? json_true()
                                          : json_null());
    if (!measurable)
        lb_json_set_text(gate, "advice",
                         tally == LB_TALLY_HOLLOW
                             ? "Ingest passing tests' output: lit's JSON, or a log made with -a."
                             : "Ingest an earlier complete run of every lane.");
}

/* A missing run could still lift a total, so a shortfall is a failure only when all have reported.
 */
static void add_minimum_gate(LbReadiness *readiness, Scope scope, const char *key,
                             const char *title, json_t *value, bool whole)
{
    double limit = lb_setting_number(scope.section, key);
    if (limit >= 0) {
        bool met = json_number_value(value) >= limit;
        json_t *gate = lb_gate(readiness, key, title,
                               met     ? LB_TRUE
                               : whole ? LB_FALSE
                                       : LB_UNKNOWN);
        lb_json_set_text(gate, "lane", scope.only ? scope.only->lane->name : NULL);
        json_object_set_new(gate, "limit",
                            json_is_real(value) ? json_real(limit)
                                                : json_integer((json_int_t)limit));
        json_object_set(gate, "value", value);
    }
    json_decref(value);
}

static void add_scope(LbReadiness *readiness, Scope scope, json_t **tallies)
{
    for (int tally = 0; tally < LB_TALLIES; tally++)
        add_tally_gate(readiness, scope, tally, tallies[tally]);
    int64_t executed = 0, passed = 0, attempted = 0;
    bool whole = true;
    LB_EACH (const LbLane, lane, readiness->window->history->lanes) {
        const LbColumn *column = lb_window_column(readiness->window, lane->name);
        if (lane->retired || (scope.only && column != scope.only))
            continue;
        whole &=
            column ? lb_run_is_complete(column->run) && !column->run->unnamed_tests : !lane->due;
        executed += column ? column->run->executed : 0;
        passed += column ? lb_run_clean_passes(column->run) : 0;
        attempted += column ? lb_run_attempted(column->run) : 0;
    }
    add_minimum_gate(readiness, scope, "min-pass-rate", "Pass rate, %",
                     json_real(attempted ? 100.0 * (double)passed / (double)attempted : 0), whole);
    add_minimum_gate(readiness, scope, "min-executed", "Executed tests", json_integer(executed),
                     whole);
}

void lb_add_result_gates(LbReadiness *readiness)
{
    json_t *tallies[LB_TALLIES];
    for (int tally = 0; tally < LB_TALLIES; tally++)
        tallies[tally] = json_array();
    LB_EACH (const LbColumn, column, readiness->window->columns)
        if (!column->lane->retired)
            lb_tally_lane(readiness, column, tallies);
    for (int tally = 0; tally < LB_TALLIES; tally++)
        lb_json_sort(tallies[tally], compare_cases);
    add_scope(readiness,
              (Scope){NULL, lb_config_section(readiness->window->history->config, "gates", "")},
              tallies);
    LB_EACH (const LbColumn, column, readiness->window->columns)
        add_scope(readiness, (Scope){column, column->lane->section}, tallies);
    for (int tally = 0; tally < LB_TALLIES; tally++)
        json_decref(tallies[tally]);
}
