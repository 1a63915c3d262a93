#include "audit/rules/rules.h"

#include "core/expr/solve.h"

static const char shadowed[] = "shadowed";

/* Hardware that the fleet lacks is still possible; a sentinel or a misspelling is not. */
static LbTruth impossible_names(const LbExpr *atom, const void *vocabulary)
{
    LbNameKind kind = lb_vocabulary_judge_atom((LbVocabulary *)vocabulary, atom, NULL);
    return kind == LB_NAME_SENTINEL || kind == LB_NAME_MISSPELT ? LB_FALSE : LB_UNKNOWN;
}

static bool is_shadowed(const GPtrArray *clauses, const LbClause *xfail)
{
    g_autoptr(GArray) conditions = lb_conditions_new();
    LB_EACH (const LbClause, clause, clauses)
        if (clause->kind == LB_DIRECTIVE_UNSUPPORTED && !clause->uncertain)
            lb_conditions_add(conditions, clause->expr, false);
    if (!conditions->len || !lb_satisfiable(conditions, NULL, NULL))
        return false;
    lb_conditions_add(conditions, xfail->expr, true);
    return !lb_satisfiable(conditions, NULL, NULL);
}

static void check_clause(LbAudit *audit, uint32_t test, const LbClause *clause)
{
    g_autoptr(GArray) conditions = lb_conditions_new();
    lb_conditions_add(conditions, clause->expr, true);
    bool impossible = !lb_satisfiable(conditions, impossible_names, audit->vocabulary);
    if (!impossible && (clause->kind != LB_DIRECTIVE_XFAIL ||
                        !is_shadowed(lb_clauses_of(audit->window, test), clause)))
        return;
    g_autofree char *subject = lb_clause_text(clause);
    LbFinding *finding =
        lb_finding(audit, subject, impossible ? NULL : shadowed, LB_SEVERITY_WARNING);
    lb_finding_blame_clause(audit, finding, test, clause);
    LB_EACH (const LbColumn, column, impossible ? audit->window->columns : NULL) {
        if (lb_column_executed(column, test)) {
            lb_finding_evidence(finding, "%s still ran on %s",
                                lb_history_name(audit->history, test), column->lane->name);
            break;
        }
    }
}

static void describe(G_GNUC_UNUSED LbAudit *audit, LbFinding *finding)
{
    lb_finding_say(finding, "'%s' has no effect in %s: %s", finding->subject,
                   lb_finding_tests(finding).text,
                   finding->variant ? "UNSUPPORTED already skips it there" : "it is never true");
    lb_finding_advise(finding,
                      finding->variant
                          ? "Keep one of the two; XFAIL keeps the test running."
                          : "Correct the name, or write 'UNSUPPORTED: true' to switch a test off.");
}

void lb_rule_inert_directive(LbAudit *audit)
{
    LB_EACH_TEST (test, audit->tree_tests)
        LB_EACH (const LbClause, clause, lb_clauses_of(audit->window, test))
            if (clause->expr &&
                (clause->kind == LB_DIRECTIVE_UNSUPPORTED || clause->kind == LB_DIRECTIVE_XFAIL))
                check_clause(audit, test, clause);
    lb_describe_findings(audit, describe);
}
