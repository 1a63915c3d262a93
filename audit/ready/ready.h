/* The release verdict for one build, from its own runs. */
#pragma once

#include "audit/features/features.h"
#include "audit/ledger/events.h"
#include "audit/rules/waivers.h"

/* The ready answer. `window` holds the build's own runs; `against` may be NULL. `now` is for the
 * max-age gate alone. */
json_t *lb_ready(LbWindow *window, LbLedgers *ledgers, const LbEvents *events, LbWaivers *waivers,
                 int64_t now);

typedef struct {
    LbWindow *window;
    const LbBuild *against;
    LbWaivers *waivers;
    json_t *gates;
    LbLedgers *ledgers;
    const LbEvents *events;
} LbReadiness;

/* Appends a gate with no limit, value or tests yet. */
json_t *lb_gate(LbReadiness *readiness, const char *name, const char *title, LbTruth passed);

/* Gates on the tests' results, and on whether there is enough evidence. */
void lb_add_result_gates(LbReadiness *readiness);
void lb_add_evidence_gates(LbReadiness *readiness, int64_t now);

/* What the result gates count. Each is a JSON array of {"test", "lane", "detail", "waiver"}. */
enum {
    LB_TALLY_FAILURES,
    LB_TALLY_SILENCED,
    LB_TALLY_LOST,
    LB_TALLY_REGRESSIONS,
    LB_TALLY_FLAKY,
    LB_TALLY_HOLLOW,
    LB_TALLY_NEW_XFAILS,
    LB_TALLIES
};
void lb_tally_lane(const LbReadiness *readiness, const LbColumn *column, json_t **tallies);
/* The waiver that covers a test on a lane in that tally, or NULL. */
const char *lb_tally_waiver(const LbReadiness *readiness, int tally, const char *lane,
                            uint32_t test);
/* The date from which lost coverage counts. */
int64_t lb_losses_since(const LbReadiness *readiness);
