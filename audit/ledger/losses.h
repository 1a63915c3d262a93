/* Tests that a lane once executed, or failed, and no longer executes. */
#pragma once

#include "audit/fleet/window.h"
#include "audit/ledger/ledger.h"

#define LB_DELETED_TESTS "deleted tests" /* the subject of the finding that lists them */

enum { LB_LOSS_DAYS = 30 }; /* how long a deletion is reported, and a loss gates a release */
/* The date at which those days begin. */
int64_t lb_recent_losses_since(const LbHistory *history);

typedef struct {
    uint32_t test;
    LbCell was, is;
    const LbBuild *proved, *since;
    LbReach devices;       /* if it still runs, but not on these; else 0 */
    bool passed_elsewhere; /* on the branch that it was inherited from */
} LbLoss;

/* It was failing when it stopped. */
static inline bool lb_loss_is_silenced(const LbLoss *loss)
{
    return lb_cell_failed(loss->was);
}

/* For a record that is lost. */
LbLoss lb_loss_of(const LbLedger *ledger, uint32_t test);
/* For a record that has a drop. */
LbLoss lb_drop_of(const LbLedger *ledger, uint32_t test);
/* The open ones, by name. With `today`, which may be NULL, it leaves out passing tests that were
 * deleted long ago: where names change nightly, there are millions. */
GArray *lb_ledger_losses(const LbLedger *ledger, const LbWindow *today);

/* The test is gone from the tree, and from every lane that has reported since. */
bool lb_loss_is_deletion(const LbWindow *window, const LbLoss *loss);
/* A deletion of a test that never passed anywhere. It counts only as long as a plain loss. */
bool lb_loss_is_revert(const LbWindow *window, LbLedgers *ledgers, const LbLoss *loss);

/* What the test has become, in words. */
LbPhrase lb_loss_words(const LbLoss *loss);
/* Whether the test has passed cleanly on any lane. */
bool lb_ever_passed(const LbHistory *history, LbLedgers *ledgers, uint32_t test);
