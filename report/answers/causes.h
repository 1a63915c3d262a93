/* Failures by cause, as `diff` and the site write them. */
#pragma once

#include "audit/answers/causes.h"
#include "report/document.h"

json_t *lb_failure_json(const LbFailure *failure);
json_t *lb_causes_json(const GPtrArray *causes);
void lb_causes_layout(LbDocument *document, const GPtrArray *causes);
/* Null for no failures. */
json_t *lb_rate_json(int failures, int runs, int lanes);
/* What else is known of it, in words; empty if nothing. */
char *lb_failure_remarks(const LbFailure *failure);
/* "new", "known", "flaky" and the like. */
const char *lb_cause_label(const LbCause *cause);
