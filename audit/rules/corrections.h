/* The edits that cure those findings which have only one cure. */
#pragma once

#include "audit/rules/audit.h"

/* LbEdit, for each misspelt name and keyword that is not waived. `devices` are lint's. */
GPtrArray *lb_corrections(const LbAuditAnswer *answer, const LbWindow *window,
                          const GPtrArray *devices);
