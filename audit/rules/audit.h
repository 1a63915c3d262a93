/* Running the rules. */
#pragma once

#include "audit/rules/finding.h"

/* The audit answer. `features` is from lb_features. */
json_t *lb_audit(LbWindow *window, GPtrArray *features, LbWaivers *waivers);

/* The lint answer: the rules that need only a tree. `devices` add to the vocabulary. */
json_t *lb_lint(LbWindow *window, const GPtrArray *devices, LbWaivers *waivers);

/* Marks each finding `new` if the previous build's audit lacked it, or lacked some of its tests or
 * lanes. With `drop_old`, removes the others. */
void lb_audit_mark_new(json_t *audit, const LbHistory *history, bool drop_old);

/* Whether an unwaived finding is at least that severe. */
bool lb_findings_reach(const json_t *answer, LbSeverity severity);
