#include "audit/rules/rules.h"

#include "audit/features/coverage.h"

static void add_test(LbAudit *audit, LbFinding *finding, uint32_t test, const GPtrArray *blockers)
{
    const char *name = lb_history_name(audit->history, test);
    size_t before = finding->evidence->len;
    LB_EACH (const LbClause, clause, blockers)
        lb_finding_at_clause(audit, finding, test, clause);
    /* Without a line to point at, the first test's results stand for the group. */
    bool quote = !before && !finding->evidence->len;
    LB_EACH (const LbColumn, column, audit->window->all_columns) {
        if (!lb_cell_listed(column->cells[test]))
            continue;
        const char *reason = lb_column_reason(audit->window, column, test);
        lb_finding_add(finding, test, column->lane->name);
        if (quote)
            lb_finding_evidence(finding, "%s on %s: %s", name, column->lane->name,
                                reason ? reason : lb_status_name(lb_column_status(column, test)));
    }
}

static void describe(G_GNUC_UNUSED LbAudit *audit, LbFinding *finding)
{
    lb_finding_say(finding, "%s ran on no lane: %s", lb_finding_tests(finding).text,
                   finding->subject);
    lb_finding_advise(finding, "Enable them, add a lane that can run them, or delete them; "
                               "'litboard why TEST' gives the smallest change.");
}

void lb_rule_never_ran(LbAudit *audit)
{
    LB_EACH_TEST (test, audit->window->tests) {
        if (audit->explained[test] || !lb_surely_never_ran(audit->window, test))
            continue;
        g_autoptr(GPtrArray) blockers = g_ptr_array_new();
        g_autofree char *blocker = lb_fleet_blocker(audit->window, test, blockers);
        LbFinding *finding = lb_finding(audit, blocker, NULL, LB_SEVERITY_WARNING);
        add_test(audit, finding, test, blockers);
    }
    lb_describe_findings(audit, describe);
}
