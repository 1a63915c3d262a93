/* How the answer of `diff` is written. */
#pragma once

#include "audit/answers/diff.h"
#include "report/answers/form.h"

extern const LbForm lb_diff_form;

json_t *lb_flaky_json(const LbFlakyTest *flaky);
char *lb_flaky_words(const LbFlakyTest *flaky);
json_t *lb_issue_json(const LbIssue *issue);
