/* The cause of a stored failure, in the form in which two are compared. */
#pragma once

#include "audit/fleet/history.h"

/* Equal causes give equal pointers, which last for ever. Empty if the failure left no line. */
const char *lb_failure_signature(const LbHistory *history, const LbRun *run, uint32_t test,
                                 LbStatus status);
/* The same for a reason's id. */
const char *lb_reason_signature(const LbHistory *history, uint32_t reason, LbStatus status);
