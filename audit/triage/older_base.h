/* Tests that the base gained lately are also gone from a change that is only older than they. */
#pragma once

#include "audit/ledger/ledger.h"

/* The last build before the first of the `gone` tests came, or NULL if none of them is recent. */
const LbBuild *lb_older_base(const LbHistory *base, LbLedgers *ledgers, const GArray *gone);
