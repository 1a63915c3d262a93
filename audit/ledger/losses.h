/* Tests that a lane once executed, or failed, and no longer executes. */
#pragma once

#include "audit/ledger/ledger.h"

#define LB_DELETED_TESTS "deleted tests" /* the subject of the finding that lists them */

enum { LB_LOSS_DAYS = 30 }; /* how long a deletion is reported, and a loss gates a release */

typedef struct {
    uint32_t test;
    LbCell was, is;
    const LbBuild *proved, *since;
} LbLoss;

/* It was failing when it stopped. */
static inline bool lb_loss_is_silenced(const LbLoss *loss)
{
    return lb_cell_failed(loss->was);
}

/* For a record that is lost. */
LbLoss lb_loss_of(const LbLedger *ledger, uint32_t test);
/* The open ones, by name. */
GArray *lb_ledger_losses(const LbLedger *ledger);

/* What the test has become, in words. */
const char *lb_loss_words(const LbLoss *loss);
