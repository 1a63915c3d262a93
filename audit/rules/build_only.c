#include "audit/rules/rules.h"

#include "audit/features/coverage.h"

static void describe(G_GNUC_UNUSED LbAudit *audit, LbFinding *finding)
{
    lb_finding_say(finding, "%s compiled on %s and executed on no lane",
                   lb_finding_tests(finding).text, finding->subject);
    lb_finding_advise(
        finding,
        "Add a lane that can run them; PASS on a build-only lane means only that they compile.");
}

void lb_rule_build_only(LbAudit *audit)
{
    LB_EACH_TEST (test, audit->window->tests) {
        LB_EACH (const LbColumn, column, audit->window->columns) {
            if (column->run->mode != LB_MODE_BUILD_ONLY || column->entry->trust.fault ||
                !lb_status_passed(lb_column_status(column, test)) ||
                !lb_surely_never_ran(audit->window, test))
                continue;
            LbFinding *finding = lb_finding(audit, column->lane->name, NULL, LB_SEVERITY_WARNING);
            g_autoptr(GPtrArray) blockers = g_ptr_array_new();
            g_autofree char *why = lb_fleet_blocker(audit->window, test, blockers);
            lb_finding_add(finding, test, column->lane->name);
            lb_finding_evidence(finding, "%s: %s", lb_history_name(audit->history, test), why);
            audit->explained[test] = true;
        }
    }
    lb_describe_findings(audit, describe);
}
