#include "audit/rules/rules.h"

#include "audit/answers/disable_sites.h"
#include "core/base/date.h"

static const char too_old[] = "old", bad_tracker[] = "tracker";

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
    } else if (finding->variant == too_old) {
        lb_finding_say(finding, "%s %s had %s for more than %s", lb_finding_tests(finding).text,
                       verb, what, lb_duration_text(lb_max_disable_age(audit->config)).text);
        lb_finding_advise(finding,
                          "Try the test again, or mark the line -INTENDED with its reason.");
    } else {
        lb_finding_say(finding, "%s %s %s with no reason or tracker",
                       lb_finding_tests(finding).text, verb, what);
        lb_finding_advise(finding, "Put a -TRACKER or -INTENDED line, or a comment, beside it.%s",
                          way_to_hide_debt(audit));
    }
}

/* To narrow an old disable, as a patch that lifts it does, brings no new one. */
static bool is_narrowed_debt(LbAudit *audit, const LbFinding *finding, uint32_t test,
                             const LbClause *clause)
{
    if (!audit->debt || clause->kind == LB_DIRECTIVE_REQUIRES)
        return false;
    g_autofree char *file = lb_audit_file(audit, test, clause->source->file);
    g_autofree char *topic = lb_clause_text(clause);
    return lb_debt_implies(audit->debt, finding, file, clause, audit->history->expressions) &&
           !lb_debt_recall(audit->debt, file, topic);
}

/* So that it is not taken for a narrowed one when it loses its reason. */
static void note_explained(LbAudit *audit, uint32_t test, const LbClause *clause)
{
    g_autofree char *file = lb_audit_file(audit, test, clause->source->file);
    g_autofree char *topic = lb_clause_text(clause);
    lb_debt_note(audit->debt, file, topic, true);
}

static void report(LbAudit *audit, uint32_t test, const LbClause *clause, const char *variant)
{
    LbFinding *finding = lb_finding(audit, clause->directive, variant, LB_SEVERITY_WARNING);
    if (!is_narrowed_debt(audit, finding, test, clause))
        lb_finding_blame_clause(audit, finding, test, clause);
}

void lb_rule_unexplained_disable(LbAudit *audit)
{
    bool has_ages = false;
    LB_EACH_TEST (test, audit->tree_tests) {
        LB_EACH (const LbClause, clause, lb_clauses_of(audit->window, test)) {
            const LbDirective *source = clause->source;
            has_ages |= source && source->since > 0;
            if (!source || source->intended || !lb_is_disable(clause, audit->config))
                continue;
            if (source->bad_tracker)
                report(audit, test, clause, bad_tracker);
            else if (!source->reason && !source->tracker)
                report(audit, test, clause, NULL);
            else if (lb_disable_is_old(clause, audit->history))
                report(audit, test, clause, too_old);
            else if (audit->debt)
                note_explained(audit, test, clause);
        }
    }
    lb_describe_findings(audit, describe);
    if (lb_max_disable_age(audit->config) >= 0 && !has_ages && !audit->debt)
        lb_not_checked(audit, "the tree's full git history, for ages");
}
