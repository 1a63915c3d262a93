/* What `why` says of a test. */
#pragma once

#include "audit/answers/why_test.h"
#include "report/table.h"

json_t *lb_why_test_json(const LbWhyTest *test);
void lb_why_test_layout(LbDocument *document, const LbWhyTest *test);
void lb_why_test_sheet(LbDocument *document, json_t *json);
