#include "audit/rules/rules.h"

#include "audit/rules/loss_evidence.h"

/* After a trace, the first run that lacks a test does not date its deletion. */
static bool is_dated(const LbLaneLoss *lost)
{
    const LbEntry *proved = lb_lane_in_build(lost->lane, lost->loss.proved);
    return !proved || proved->run->pruning != LB_TRACE;
}

static void visit(LbAudit *audit, const LbLaneLoss *lost)
{
    uint32_t test = lost->loss.test;
    const char *lane = lost->lane->name;
    const LbFinding *drift = lb_finding_find(audit, "feature-drift", lane);
    if (lb_loss_is_silenced(&lost->loss) || (drift && lb_finding_has(drift, test)))
        return;
    if (!lb_loss_is_deletion(audit->window, &lost->loss))
        lb_finding_add_loss(audit, lb_finding(audit, lane, NULL, LB_SEVERITY_WARNING), lost);
    else if (is_dated(lost))
        lb_finding_add_loss(audit, lb_finding(audit, LB_DELETED_TESTS, "deleted", LB_SEVERITY_NOTE),
                            lost);
}

static void describe(G_GNUC_UNUSED LbAudit *audit, LbFinding *finding)
{
    if (finding->variant) {
        lb_finding_say(finding, "%s that used to execute %s deleted in the last %d days",
                       lb_finding_tests(finding).text, lb_finding_verb(finding, "was", "were"),
                       LB_LOSS_DAYS);
        lb_finding_advise(finding,
                          "Check that the deletion was meant; an [accepted] section settles it.");
    } else {
        lb_finding_say(finding, "%s stopped running on %s", lb_finding_tests(finding).text,
                       finding->subject);
        lb_finding_advise(
            finding,
            "Restore what changed, or accept it in the config; this stays open until then.");
    }
}

void lb_rule_coverage_lost(LbAudit *audit)
{
    lb_each_loss(audit, visit);
    lb_describe_findings(audit, describe);
}
