/* Whether every lane that a release needs has reported, and in full. */
#include "audit/ready/remedy.h"
#include "audit/ready/roster.h"
#include "audit/ready/tally.h"

/* To release without a lane is not to release over what was silenced there. */
static void hold_to_silenced(LbReadiness *readiness, LbGate *gate, const LbAttendance *absent,
                             bool is_waived)
{
    if (absent->retired)
        return;
    g_autoptr(LbStrings) tests = lb_silenced_on_absent_lane(readiness, absent->lane);
    g_autoptr(LbStrings) lanes = lb_strings_new();
    g_autofree char *names = lb_strings_join(tests, ", ", 3);
    lb_strings_add(lanes, absent->lane);
    if (is_waived && tests->len)
        lb_gate_note(gate, NULL, "%s is waived as missing, but left %s: %s", absent->lane,
                     lb_count(tests->len, "silenced failure").text, names);
    lb_offer_waiver(
        readiness, gate,
        (LbSelection){.rule = lb_tally_rule(LB_TALLY_SILENCED), .tests = tests, .lanes = lanes});
}

static void find_missing(LbReadiness *readiness, LbGate *gate)
{
    g_autoptr(LbStrings) lanes = lb_strings_new();
    LB_EACH (const LbAttendance, one, readiness->roster) {
        if (one->presence != LB_LANE_MISSING && !one->retired)
            continue;
        const char *waiver =
            lb_waivers_cover(readiness->waivers, "lane-missing", one->lane, NULL, one->lane);
        const char *state =
            one->presence == LB_LANE_RAN ? "no longer counts" : "has no run in this build";
        if (lb_gate_note(gate, waiver, "%s %s; %s", one->lane, state, one->why))
            lb_strings_add(lanes, one->lane);
        hold_to_silenced(readiness, gate, one, waiver != NULL);
    }
    lb_offer_waiver(readiness, gate, (LbSelection){.rule = "lane-missing", .lanes = lanes});
}

static const char *flaw_of(const LbReadiness *readiness, const LbColumn *column)
{
    const char *fault = lb_run_fault(readiness, column);
    if (fault)
        return fault;
    if (column->run->pruning)
        return "its results have been pruned";
    if (column->run->partial)
        return "it ran only a part of the tests";
    return column->run->unnamed_tests ? "its log counts tests without naming them" : NULL;
}

void lb_add_lane_gates(LbReadiness *readiness)
{
    LbGate *missing = lb_gates_add(readiness->gates, "missing-lanes", "Missing lanes"),
           *incomplete = lb_gates_add(readiness->gates, "incomplete-lanes", "Incomplete lanes");
    find_missing(readiness, missing);
    int64_t executed = 0;
    g_autoptr(LbStrings) flawed = lb_strings_new();
    LB_EACH (const LbColumn, column, readiness->window->columns) {
        const char *lane = column->lane->name, *flaw = flaw_of(readiness, column);
        if (column->lane->retired)
            continue;
        executed += column->run->executed;
        if (flaw &&
            lb_gate_note(incomplete,
                         lb_waivers_cover(readiness->waivers, "lane-broken", lane, NULL, lane),
                         "%s: %s", lane, flaw))
            lb_strings_add(flawed, lane);
    }
    lb_offer_waiver(readiness, incomplete, (LbSelection){.rule = "lane-broken", .lanes = flawed});
    if (!executed && !lb_gate_problems(missing) && !lb_gate_problems(incomplete))
        lb_gate_note(incomplete, NULL, "no lane executed any test");
    lb_gate_count_details(missing, LB_UNKNOWN,
                          "Run each on this build, or retire it in the config.");
    lb_gate_count_details(incomplete, LB_UNKNOWN,
                          "Run each again in full, and ingest with --replace.");
}
