/* The cause of a stored failure, in the form in which two are compared. */
#pragma once

#include "audit/fleet/history.h"

/* Equal causes give equal pointers, which last for ever. Empty if the failure left no line. */
const char *lb_failure_signature(const LbHistory *history, const LbRun *run, uint32_t test,
                                 LbStatus status);
/* The same for a reason's id. */
const char *lb_reason_signature(const LbHistory *history, uint32_t reason, LbStatus status);
/* Whether a stored failure has that cause, as it was read then or as today's rules read its log. So
 * a new release or [cause] rule makes no old error new. */
bool lb_failure_has_cause(const LbHistory *history, const LbRun *run, uint32_t test,
                          LbStatus status, const char *signature);
