/* What `why` says of a feature. */
#pragma once

#include "audit/answers/why.h"
#include "report/table.h"

json_t *lb_why_feature_json(const LbWhyFeature *answer);
void lb_why_feature_layout(LbDocument *document, const LbWhyFeature *answer);
void lb_why_feature_sheet(LbDocument *document, json_t *json);
