/* What the three rules about lost tests share. */
#pragma once

#include "audit/fleet/environment.h"
#include "audit/ledger/losses.h"
#include "audit/rules/context.h"

typedef struct {
    LbLoss loss;
    const LbLane *lane;
    const LbColumn *column; /* a run that shows the loss, or NULL if the window has none */
} LbLaneLoss;

/* Calls `visit` for each open loss that is not accepted, on each lane that is not retired, by lane
 * and then by name. A loss stays open while its lane is missing or broken. */
void lb_each_loss(LbAudit *audit, void (*visit)(LbAudit *audit, const LbLaneLoss *lost));

/* One line: what it was, what it is, since when, and why. Adds the case and the directive too. */
void lb_finding_add_loss(LbAudit *audit, LbFinding *finding, const LbLaneLoss *lost);

/* What changed at the run that lost the test. NULL if that is not known. */
LbEnvironmentChange *lb_loss_environment(const LbHistory *history, const LbLaneLoss *lost);
