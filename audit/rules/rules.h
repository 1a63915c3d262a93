/* One function for each rule; audit.c lists them. */
#pragma once

#include "audit/rules/context.h"

void lb_rule_lane_missing(LbAudit *audit);
void lb_rule_lane_broken(LbAudit *audit);
void lb_rule_silenced_failure(LbAudit *audit);
void lb_rule_feature_drift(LbAudit *audit);
void lb_rule_coverage_lost(LbAudit *audit);
void lb_rule_unknown_feature(LbAudit *audit);
void lb_rule_unsatisfiable(LbAudit *audit);
void lb_rule_feature_never_exercised(LbAudit *audit);
void lb_rule_hollow_pass(LbAudit *audit);
void lb_rule_build_only(LbAudit *audit);
void lb_rule_undiscovered(LbAudit *audit);
void lb_rule_inert_directive(LbAudit *audit);
void lb_rule_suspect_line(LbAudit *audit);
void lb_rule_unexplained_disable(LbAudit *audit);
void lb_rule_switched_off(LbAudit *audit);
void lb_rule_never_ran(LbAudit *audit);
