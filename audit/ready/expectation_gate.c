/* Without a past or a config, nothing can be known to be missing. */
#include "audit/ready/remedy.h"

void lb_add_expectation_gate(LbReadiness *readiness)
{
    const LbHistory *history = readiness->history;
    bool knows = false;
    LbGate *gate = lb_gates_add(readiness->gates, "expectations", "Unknown expectations");
    gate->detail_says_it_all = true;
    LB_EACH (const LbColumn, column, readiness->against ? readiness->window->columns : NULL) {
        bool comparable = lb_events_of_lane(readiness->events, column->lane)->baseline;
        knows |= comparable;
        if (!comparable && lb_build_run(readiness->against, history->config, column->lane->name))
            lb_strings_printf(gate->details, "%s has no complete run in %s to compare with",
                              column->lane->name, readiness->against->name);
    }
    LB_EACH (const LbLane, lane, history->lanes) {
        const LbEntry *own = lb_lane_in_build(lane, history->build);
        const LbEntry *first = lb_array_at(lane->entries, 0);
        knows |= lb_setting_flag(lane->section, "required") ||
                 (first && first->run->pruning == LB_TRACE) ||
                 lb_lane_sound_before(lane, own ? own->position : lane->entries->len);
    }
    if (!knows) {
        lb_strings_add(gate->details,
                       "with no earlier build and no required lanes, nothing says what is missing");
        lb_offer_required_lanes(readiness, gate);
    }
    lb_gate_count_details(
        gate, LB_UNKNOWN,
        "Ingest an earlier build, or set 'required = true' under each [lane NAME] in "
        "litboard.ini.");
}
