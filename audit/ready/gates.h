/* What the gates work with. One file defines each function; ready.c lists them. */
#pragma once

#include "audit/features/survey.h"
#include "audit/ledger/events.h"
#include "audit/ready/gate.h"
#include "audit/rules/accepted.h"
#include "audit/rules/waivers.h"

typedef struct {
    LbSurvey *survey; /* of the build's own runs */
    LbWindow *window;
    LbHistory *history;
    const LbEvents *events;
    const LbBuild *against; /* or NULL */
    LbWaivers *waivers;
    GPtrArray *accepted; /* LbAcceptance */
    int64_t now;
    GPtrArray *gates;
    GPtrArray *roster;  /* LbAttendance */
    LbStrings *offered; /* the names of the sections that remedies have used */
} LbReadiness;

void lb_add_result_gates(LbReadiness *readiness);
void lb_add_feature_gate(LbReadiness *readiness);
void lb_add_lane_gates(LbReadiness *readiness);
void lb_add_revision_gate(LbReadiness *readiness);
void lb_add_expectation_gate(LbReadiness *readiness);
void lb_add_age_gate(LbReadiness *readiness);
