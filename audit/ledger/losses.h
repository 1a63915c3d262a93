/* Tests that a lane once executed, or failed, and no longer executes. */
#pragma once

#include "audit/ledger/track.h"
#include "audit/rules/finding.h"

#define LB_DELETED_TESTS "deleted tests" /* the subject of the finding that lists them */

enum { LB_LOSS_DAYS = 30 }; /* how long a deletion is reported, and a loss gates a release */

/* The lane's last sound run, from the window, or NULL. Losses are judged there, so they stay open
 * while the lane is missing or broken. */
const LbColumn *lb_judged_column(const LbWindow *window, const LbLane *lane);

/* Calls `visit` for each open loss on each lane that is not retired, by lane and then by name. */
void lb_each_loss(LbAudit *audit, void (*visit)(LbAudit *audit, const LbColumn *column,
                                                uint32_t test, const LbTrail *trail));

/* What a lost test has become, in words. */
const char *lb_cell_fate(LbCell cell);

/* One line: what it was, what it is, since when, and why. Adds the case and the directive too. */
void lb_finding_add_loss(LbAudit *audit, LbFinding *finding, const LbColumn *column, uint32_t test,
                         const LbTrail *trail);

/* What changed at the run that lost the test; see environment.h. NULL if that is not known. */
json_t *lb_loss_environment(const LbHistory *history, const LbLane *lane, const LbTrail *trail);
