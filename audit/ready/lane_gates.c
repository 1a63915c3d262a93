/* Whether every lane that a release needs has reported, and in full. */
#include "audit/ready/remedy.h"
#include "audit/ready/roster.h"

static void find_missing(LbReadiness *readiness, LbGate *gate)
{
    g_autoptr(LbStrings) lanes = lb_strings_new();
    LB_EACH (const LbAttendance, one, readiness->roster) {
        if ((one->presence != LB_LANE_MISSING && !one->retired) ||
            lb_waivers_cover(readiness->waivers, "lane-missing", one->lane, NULL, one->lane))
            continue;
        lb_strings_printf(gate->details, "%s %s; %s", one->lane,
                          one->presence == LB_LANE_RAN ? "no longer counts"
                                                       : "has no run in this build",
                          one->why);
        lb_strings_add(lanes, one->lane);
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
        if (!flaw || lb_waivers_cover(readiness->waivers, "lane-broken", lane, NULL, lane))
            continue;
        lb_strings_printf(incomplete->details, "%s: %s", lane, flaw);
        lb_strings_add(flawed, lane);
    }
    lb_offer_waiver(readiness, incomplete, (LbSelection){.rule = "lane-broken", .lanes = flawed});
    if (!executed && !missing->details->len && !incomplete->details->len)
        lb_strings_add(incomplete->details, "no lane executed any test");
    lb_gate_count_details(missing, LB_UNKNOWN,
                          "Run each on this build, or retire it in the config.");
    lb_gate_count_details(incomplete, LB_UNKNOWN,
                          "Run each again in full, and ingest with --replace.");
}
