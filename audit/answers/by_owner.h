/* Leaves only some owners' tests in what an answer is made from. `owned` is by test id. */
#pragma once

#include "audit/ledger/events.h"

void lb_window_keep_owned(LbWindow *window, const bool *owned);
void lb_events_keep_owned(LbEvents *events, const bool *owned);
