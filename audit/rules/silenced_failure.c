#include "audit/rules/rules.h"

#include "audit/rules/loss_evidence.h"

static void visit(LbAudit *audit, const LbLaneLoss *lost)
{
    if (lb_loss_is_silenced(&lost->loss))
        lb_finding_add_loss(audit, lb_finding(audit, lost->lane->name, NULL, LB_SEVERITY_ERROR),
                            lost);
}

static void describe(G_GNUC_UNUSED LbAudit *audit, LbFinding *finding)
{
    lb_finding_say(finding, "%s that failed on %s %s silenced, not fixed",
                   lb_finding_tests(finding).text, finding->subject,
                   lb_finding_verb(finding, "was", "were"));
    lb_finding_advise(
        finding,
        "Mark a known bug XFAIL with its tracker, so that it keeps running; or add a waiver.");
}

void lb_rule_silenced_failure(LbAudit *audit)
{
    lb_each_loss(audit, visit);
    lb_describe_findings(audit, describe);
}
