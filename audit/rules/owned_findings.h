/* Leaves only some owners' tests in an audit. `owned` is by test id. */
#pragma once

#include "audit/rules/audit.h"

/* Returns how many findings went because they name no test, and so have no owner. */
size_t lb_audit_keep_owned(LbAuditAnswer *answer, const LbWindow *window, const bool *owned);
