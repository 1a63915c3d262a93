#include "audit/rules/rules.h"

#include "audit/coverage.h"

static void add_evidence(LbAudit *audit, LbFinding *finding, uint32_t test, bool is_first)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    LB_EACH (const LbColumn, column, audit->window->columns) {
        if (!column->cells[test])
            continue;
        lb_finding_add(finding, test, column->lane->name);
        bool skipped = column->cells[test] == LB_UNSUPPORTED, certain;
        g_autoptr(GPtrArray) blockers =
            skipped ? lb_blockers(audit->window, column, test, &certain) : NULL;
        LB_EACH (const LbClause, clause, blockers)
            if (!g_ptr_array_find(shown, clause, NULL))
                g_ptr_array_add(shown, (void *)clause);
        const char *reason = lb_column_reason(audit->window, column, test);
        if (is_first && !audit->history->facts[test].test)
            lb_finding_evidence(finding, "%s on %s in %s: %s",
                                lb_history_name(audit->history, test), column->lane->name,
                                column->run->build->name,
                                reason ? reason : lb_status_name(lb_column_status(column, test)));
    }
    LB_EACH (const LbClause, clause, shown)
        lb_finding_at_clause(audit, finding, test, clause);
    if (!json_array_size(finding->evidence))
        lb_finding_evidence(finding, "%s executed on none of %s",
                            lb_history_name(audit->history, test),
                            lb_count(audit->window->columns->len, "lane").text);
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
        g_autofree char *blocker = lb_fleet_blocker(audit->window, test);
        LbFinding *finding = lb_finding(audit, blocker, NULL, LB_SEVERITY_WARNING);
        add_evidence(audit, finding, test, !finding->cases->len);
    }
    lb_describe_findings(audit, describe);
}
