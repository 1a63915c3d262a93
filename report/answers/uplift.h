/* The part of `diff` that is a new driver's worklist. */
#pragma once

#include "audit/answers/uplift.h"
#include "report/document.h"

json_t *lb_uplifts_json(const LbUplifts *uplifts);
void lb_uplifts_layout(LbDocument *document, const LbUplifts *uplifts);
