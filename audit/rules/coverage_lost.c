#include "audit/rules/rules.h"

#include "audit/rules/loss_evidence.h"
#include "core/base/date.h"

/* A test that no lane lists any more, and that the tree does not have. */
static bool is_deleted(const LbAudit *audit, uint32_t test)
{
    if (audit->history->facts[test].test && audit->history->tree_build == audit->history->build)
        return false;
    LB_EACH (const LbColumn, column, audit->window->columns)
        if (lb_cell_listed(column->cells[test]) && column->run->build == audit->history->build)
            return false;
    return true;
}

/* After a trace, the first run that lacks a test does not date its deletion. */
static bool is_recent(const LbAudit *audit, const LbLaneLoss *lost)
{
    const LbEntry *proved = lb_lane_in_build(lost->lane, lost->loss.proved);
    return (!proved || proved->run->pruning != LB_TRACE) &&
           audit->history->build->date - lost->loss.since->date <= LB_LOSS_DAYS * LB_DAY;
}

static void visit(LbAudit *audit, const LbLaneLoss *lost)
{
    uint32_t test = lost->loss.test;
    const char *lane = lost->lane->name;
    const LbFinding *drift = lb_finding_find(audit, "feature-drift", lane);
    if (lb_loss_is_silenced(&lost->loss) || (drift && lb_finding_has(drift, test)))
        return;
    if (lb_cell_listed(lost->loss.is) || !is_deleted(audit, test))
        lb_finding_add_loss(audit, lb_finding(audit, lane, NULL, LB_SEVERITY_WARNING), lost);
    else if (is_recent(audit, lost))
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
                          "Check that the deletion was meant; a waiver lets a release through.");
    } else {
        lb_finding_say(finding, "%s stopped running on %s", lb_finding_tests(finding).text,
                       finding->subject);
        lb_finding_advise(finding,
                          "Restore what changed, or add a waiver; this stays open until then.");
    }
}

void lb_rule_coverage_lost(LbAudit *audit)
{
    lb_each_loss(audit, visit);
    lb_describe_findings(audit, describe);
}
