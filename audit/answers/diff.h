/* What changed between each lane's baseline and its run. */
#pragma once

#include "audit/ledger/events.h"

/* The diff answer. */
json_t *lb_diff(LbWindow *window, LbLedgers *ledgers, const LbEvents *events);
