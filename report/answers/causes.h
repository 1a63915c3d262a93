/* Failures by cause, as `diff` and the site write them. */
#pragma once

#include "audit/answers/causes.h"
#include "report/document.h"

json_t *lb_failure_json(const LbFailure *failure);
json_t *lb_causes_json(const GPtrArray *causes);
void lb_causes_layout(LbDocument *document, const GPtrArray *causes);
