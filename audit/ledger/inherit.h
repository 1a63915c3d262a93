/* What a branch takes over from the one that it is judged against. */
#pragma once

#include "audit/ledger/losses.h"

/* The loss that the column's run shows of `test`, by another branch's record of it under
 * `old_test`. False if it shows none, or if the lane's own ledger knows better. */
bool lb_inherited_loss(const LbLedger *own, const LbColumn *column, uint32_t test,
                       const LbLedger *other, uint32_t old_test, LbLoss *loss);

/* Adds to `losses` the other ledger's failures and losses that the column's run leaves untested. */
void lb_inherit_open(const LbLedger *own, const LbColumn *column, const LbLedger *other,
                     GArray *losses);
