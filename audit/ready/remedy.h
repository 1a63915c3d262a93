/* Sections of the config that would settle a gate, ready to paste. Each leaves its reason empty, so
 * the config does not load until somebody has given one. */
#pragma once

#include "audit/ready/gates.h"

/* What a section covers. Any part may be NULL, but an empty list offers nothing. */
typedef struct {
    const char *rule;
    const LbStrings *subjects, *tests, *lanes;
} LbSelection;

void lb_offer_waiver(LbReadiness *readiness, LbGate *gate, LbSelection selection);
void lb_offer_acceptance(LbReadiness *readiness, LbGate *gate, LbSelection selection);
/* Makes each lane that ran a required one. */
void lb_offer_required_lanes(LbReadiness *readiness, LbGate *gate);
