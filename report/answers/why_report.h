/* A test's failures as a bug report, for a reader who has no litboard at hand. */
#pragma once

#include "audit/answers/why_test.h"
#include "report/document.h"

/* Some lane must have a bug. */
void lb_bug_report_layout(LbDocument *document, const LbWhyTest *test);
