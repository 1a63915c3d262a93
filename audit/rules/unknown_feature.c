#include "audit/rules/rules.h"

static void check_clause(LbAudit *audit, uint32_t test, const LbClause *clause)
{
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    lb_expr_collect_atoms(clause->expr, atoms);
    LB_EACH (const LbExpr, atom, atoms) {
        LbNameKind kind = lb_vocabulary_judge_atom(audit->vocabulary, atom, NULL);
        if (kind < LB_NAME_MISSPELT)
            continue;
        LbSeverity severity = LB_SEVERITY_NOTE;
        if (kind == LB_NAME_MISSPELT)
            severity = LB_SEVERITY_ERROR;
        else if (lb_vocabulary_is_whole(audit->vocabulary) ||
                 lb_vocabulary_suspects_slip(audit->vocabulary, atom->name))
            severity = LB_SEVERITY_WARNING;
        LbFinding *finding = lb_finding(audit, atom->name, NULL, severity);
        lb_finding_blame_clause(audit, finding, test, clause);
        audit->explained[test] |= clause->kind == LB_DIRECTIVE_REQUIRES;
    }
}

static void describe(LbAudit *audit, LbFinding *finding)
{
    const char *suggestion, *name = finding->subject;
    lb_vocabulary_judge(audit->vocabulary, name, &suggestion);
    if (finding->severity == LB_SEVERITY_ERROR)
        lb_finding_say(finding, "'%s' is a misspelling of '%s', so it is always false in %s", name,
                       suggestion, lb_finding_tests(finding).text);
    else if (finding->severity == LB_SEVERITY_WARNING && !lb_vocabulary_is_whole(audit->vocabulary))
        lb_finding_say(finding, "'%s', used in %s, is on no lane and is probably a slip for '%s'",
                       name, lb_finding_tests(finding).text, suggestion);
    else if (finding->severity == LB_SEVERITY_WARNING)
        lb_finding_say(finding,
                       "'%s' is defined by no lane and no config, so it is always false in %s",
                       name, lb_finding_tests(finding).text);
    else
        lb_finding_say(finding, "'%s', used in %s, is spelt out in no config; it may be computed",
                       name, lb_finding_tests(finding).text);
    if (suggestion)
        lb_finding_advise(finding, "Write '%s'.", suggestion);
    else
        lb_finding_advise(
            finding, "Correct the name, or if it is real add [feature %s] to litboard.ini.", name);
}

void lb_rule_unknown_feature(LbAudit *audit)
{
    if (!lb_vocabulary_is_informed(audit->vocabulary)) {
        lb_not_checked(audit, "the suite's lit.cfg.py, or feature lists (--features FILE)");
        return;
    }
    LB_EACH_TEST (test, audit->tree_tests)
        LB_EACH (const LbClause, clause, lb_clauses_of(audit->window, test))
            if (clause->expr)
                check_clause(audit, test, clause);
    lb_describe_findings(audit, describe);
}
