/* Running the rules. */
#pragma once

#include "audit/rules/finding.h"

/* The audit answer. `features` is from lb_features. */
json_t *lb_audit(LbWindow *window, LbLedgers *ledgers, GPtrArray *features, LbWaivers *waivers);

/* The lint answer: the rules that need only a tree. `devices` add to the vocabulary. */
json_t *lb_lint(LbWindow *window, const GPtrArray *devices, LbWaivers *waivers);

/* The findings of the build before, by id. Ask before anything else steps the ledgers past it. */
json_t *lb_previous_findings(const LbHistory *history, LbLedgers *ledgers);
/* Marks each finding `new` if the previous build's audit lacked it, or lacked some of its tests or
 * lanes. With `drop_old`, removes the others. */
void lb_audit_mark_new(json_t *audit, const json_t *previous, bool drop_old);

/* Whether an unwaived finding is at least that severe. */
bool lb_findings_reach(const json_t *answer, LbSeverity severity);
