/* What the result gates count: each lane's failures, losses and the like, test by test. */
#pragma once

#include "audit/ready/gates.h"

typedef enum {
    LB_TALLY_FAILURES,
    LB_TALLY_SILENCED,
    LB_TALLY_LOST,
    LB_TALLY_REGRESSIONS,
    LB_TALLY_FLAKY,
    LB_TALLY_HOLLOW,
    LB_TALLY_NEW_XFAILS,
    LB_TALLY_KINDS
} LbTallyKind;

/* The name by which a waiver's `rule` knows it. */
const char *lb_tally_rule(LbTallyKind tally);

/* The name of the waiver that takes this failure out of the count, or NULL. */
const char *lb_failure_waiver(LbWaivers *waivers, const char *test, const char *lane);

/* The section of the config that takes a case out of the count. Its name is NULL if none does. */
typedef struct {
    const char *kind, *name;
} LbExcuse;

/* One test on one lane. */
typedef struct {
    const char *test;
    const LbColumn *column;
    LbExcuse excuse;
    char detail[];
} LbTallyCase;

typedef struct {
    GPtrArray *cases[LB_TALLY_KINDS]; /* by test, then lane */
} LbTally;

LbTally lb_tally(const LbReadiness *readiness);
void lb_tally_clear(LbTally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbTally, lb_tally_clear)

/* Whether a lane that has no run here left a failure or a loss that would count. */
bool lb_ledger_has_open_problem(const LbReadiness *readiness, const LbLedger *ledger);
/* The names of the silenced failures that such a lane left, here or before this branch began, and
 * that nothing excuses. */
LbStrings *lb_silenced_on_absent_lane(const LbReadiness *readiness, const char *lane);
/* The date from which lost coverage counts. */
int64_t lb_losses_since(const LbReadiness *readiness);
