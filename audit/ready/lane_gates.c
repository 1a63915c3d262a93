/* Whether every lane that a release needs has reported, and in full. */
#include "audit/ready/tally.h"

static const char *why_expected(const LbReadiness *readiness, const LbLane *lane)
{
    if (lb_setting_flag(lane->section, "required"))
        return "the config requires it";
    if (lane->due)
        return lane->rhythm;
    if (readiness->against &&
        lb_build_run(readiness->against, readiness->history->config, lane->name))
        return "it ran in the build compared against";
    const LbEntry *latest = lb_lane_latest(lane);
    if (latest && latest->trust.fault)
        return "its last run was broken";
    return lb_lane_has_open_problem(readiness, lane) ? "its last run left failures or losses open"
                                                     : NULL;
}

/* Retiring a lane needs no reason and never expires, so it must not pass for a waiver. */
static const char *why_still_counted(const LbReadiness *readiness, const LbLane *retired)
{
    const LbEntry *latest = lb_lane_latest(retired);
    return latest && latest->run->build->date >= lb_losses_since(readiness) &&
                   lb_lane_has_open_problem(readiness, retired)
               ? "it was retired with failures or losses open, which need a waiver"
               : NULL;
}

static void add_missing(const LbReadiness *readiness, LbGate *gate, const char *lane,
                        const char *why)
{
    if (why && !lb_waivers_cover(readiness->waivers, "lane-missing", lane, NULL, lane))
        lb_strings_printf(gate->details, "%s %s; %s", lane,
                          lb_window_column(readiness->window, lane) ? "no longer counts"
                                                                    : "has no run in this build",
                          why);
}

static void find_missing(const LbReadiness *readiness, LbGate *gate)
{
    const LbHistory *history = readiness->history;
    LB_EACH (const LbLane, lane, history->lanes) {
        if (lane->retired)
            add_missing(readiness, gate, lane->name, why_still_counted(readiness, lane));
        else if (!lb_window_column(readiness->window, lane->name))
            add_missing(readiness, gate, lane->name, why_expected(readiness, lane));
    }
    /* A build of another branch can have lanes that this one has never seen. */
    LB_EACH (const LbRun, run, readiness->against ? readiness->against->runs : NULL) {
        const char *lane = lb_config_lane_name(history->config, run->lane);
        if (!lb_history_lane(history, lane) &&
            lb_setting_number(lb_config_section(history->config, "lane", lane), "retired") < 0)
            add_missing(readiness, gate, lane, "it ran in the build compared against");
    }
}

static const char *flaw_of(const LbColumn *column)
{
    if (column->entry->trust.fault)
        return column->entry->trust.fault;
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
    LB_EACH (const LbColumn, column, readiness->window->columns) {
        const char *lane = column->lane->name, *flaw = flaw_of(column);
        if (column->lane->retired)
            continue;
        executed += column->run->executed;
        if (flaw && !lb_waivers_cover(readiness->waivers, "lane-broken", lane, NULL, lane))
            lb_strings_printf(incomplete->details, "%s: %s", lane, flaw);
    }
    if (!executed && !missing->details->len && !incomplete->details->len)
        lb_strings_add(incomplete->details, "no lane executed any test");
    lb_gate_count_details(missing, LB_UNKNOWN,
                          "Run them on this build, or retire them in the config.");
    lb_gate_count_details(incomplete, LB_UNKNOWN,
                          "Run them again in full, and ingest with --replace.");
}
