#include "audit/rules/rules.h"

#include "core/base/date.h"

static const char too_old[] = "old", bad_tracker[] = "tracker";

static int64_t oldest_allowed(const LbAudit *audit)
{
    return (int64_t)lb_setting_number(lb_config_section(audit->config, "audit", ""),
                                      "max-disable-age");
}

static bool is_disable(const LbAudit *audit, const LbClause *clause)
{
    if (clause->uncertain || clause->source->intended)
        return false;
    return clause->kind == LB_DIRECTIVE_UNSUPPORTED || clause->kind == LB_DIRECTIVE_XFAIL ||
           (clause->kind == LB_DIRECTIVE_REQUIRES && lb_clause_has_sentinel(clause, audit->config));
}

static const char *way_to_hide_debt(const LbAudit *audit)
{
    if (audit->debt)
        return "";
    bool is_lint = !audit->features;
    return is_lint ? " --since REF hides the existing debt."
                   : " --new-only hides the existing debt.";
}

static void describe(LbAudit *audit, LbFinding *finding)
{
    const char *what =
        lb_same(finding->subject, "REQUIRES") ? "a sentinel in REQUIRES" : finding->subject;
    const char *verb = lb_finding_verb(finding, "has", "have");
    if (finding->variant == bad_tracker) {
        lb_finding_say(finding, "%s %s %s with a tracker that is no address or id",
                       lb_finding_tests(finding).text, verb, what);
        lb_finding_advise(finding,
                          "Give the issue's address or id, or write -INTENDED and a reason.");
        return;
    }
    if (finding->variant)
        lb_finding_say(finding, "%s %s had %s for more than %s", lb_finding_tests(finding).text,
                       verb, what, lb_duration_text(oldest_allowed(audit)).text);
    else
        lb_finding_say(finding, "%s %s %s with no reason or tracker",
                       lb_finding_tests(finding).text, verb, what);
    if (finding->variant)
        lb_finding_advise(finding,
                          "Try the test again, or mark the line -INTENDED with its reason.");
    else
        lb_finding_advise(finding, "Put a -TRACKER or -INTENDED line, or a comment, beside it.%s",
                          way_to_hide_debt(audit));
}

void lb_rule_unexplained_disable(LbAudit *audit)
{
    int64_t limit = oldest_allowed(audit);
    bool has_ages = false;
    LB_EACH_TEST (test, audit->tree_tests) {
        LB_EACH (const LbClause, clause, lb_clauses_of(audit->window, test)) {
            if (!clause->source)
                continue;
            int64_t since = clause->source->since;
            has_ages |= since > 0;
            bool old = limit >= 0 && since && audit->history->build->date - since > limit;
            bool explained = clause->source->reason || clause->source->tracker;
            if (!is_disable(audit, clause) || (explained && !old && !clause->source->bad_tracker))
                continue;
            const char *variant = explained ? too_old : NULL;
            LbFinding *finding = lb_finding(audit, clause->directive,
                                            clause->source->bad_tracker ? bad_tracker : variant,
                                            LB_SEVERITY_WARNING);
            lb_finding_blame_clause(audit, finding, test, clause);
        }
    }
    lb_describe_findings(audit, describe);
    if (limit >= 0 && !has_ages && !audit->debt)
        lb_not_checked(audit, "the tree's full git history, for ages");
}
