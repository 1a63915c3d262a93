/* How the answer of `diff` is written. */
#pragma once

#include "audit/answers/diff.h"
#include "report/answers/form.h"

extern const LbForm lb_diff_form;

const char *lb_fate_title(LbFate fate);
LbTone lb_fate_tone(LbFate fate);
/* "PASS", or "absent". */
const char *lb_change_from_words(const LbChange *change);
/* Likewise, or "PASS, with a printed skip". */
char *lb_change_to_words(const LbChange *change);
json_t *lb_environment_json(const LbEnvironmentChange *change);
json_t *lb_flaky_json(const LbFlakyTest *flaky);
char *lb_flaky_words(const LbFlakyTest *flaky);
json_t *lb_issue_json(const LbIssue *issue);
