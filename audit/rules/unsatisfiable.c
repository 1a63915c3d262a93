#include "audit/rules/rules.h"

#include "core/expr/solve.h"

static void add_exclusions(LbAudit *audit, GArray *conditions, const GPtrArray *atoms,
                           LbStrings *pairs)
{
    g_auto(GStrv) groups = lb_text_split(lb_convention(audit->config, "exclusive"), ";");
    LB_EACH_STRING (group, groups) {
        g_auto(GStrv) members = lb_text_split(group, ", ");
        LB_EACH (const LbExpr, a, atoms) {
            if (!g_strv_contains((const char *const *)members, a->name))
                continue;
            LB_EACH (const LbExpr, b, atoms) {
                if (strcmp(a->name, b->name) >= 0 ||
                    !g_strv_contains((const char *const *)members, b->name) ||
                    lb_vocabulary_seen_together(audit->vocabulary, a->name, b->name))
                    continue;
                g_autofree char *both = g_strconcat(a->name, " && ", b->name, NULL);
                lb_conditions_add(conditions, lb_expr_pool_get(audit->history->expressions, both),
                                  false);
                lb_strings_printf(pairs, "%s and %s", a->name, b->name);
            }
        }
    }
}

/* A clause that is false by itself, like "UNSUPPORTED: true", is a deliberate disable. */
static bool is_deliberate(const LbClause *clause)
{
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    lb_expr_collect_atoms(clause->expr, atoms);
    return !atoms->len;
}

static bool can_hold(LbAudit *audit, const GPtrArray *clauses, const LbClause *without,
                     LbStrings *pairs)
{
    g_autoptr(GArray) conditions = lb_conditions_new();
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    LB_EACH (const LbClause, clause, clauses) {
        if (clause == without)
            continue;
        lb_conditions_add(conditions, clause->expr, clause->kind == LB_DIRECTIVE_REQUIRES);
        lb_expr_collect_atoms(clause->expr, atoms);
    }
    if (!lb_satisfiable(conditions, NULL, NULL))
        return false;
    add_exclusions(audit, conditions, atoms, pairs);
    return lb_satisfiable(conditions, NULL, NULL);
}

static LbFinding *report(LbAudit *audit, uint32_t test)
{
    LbFinding *finding =
        lb_finding(audit, lb_history_name(audit->history, test), NULL, LB_SEVERITY_ERROR);
    lb_finding_blame(audit, finding, test, NULL);
    audit->explained[test] = true;
    return finding;
}

static void check_contradiction(LbAudit *audit, uint32_t test)
{
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    LB_EACH (const LbClause, clause, lb_clauses_of(audit->window, test))
        if (clause->kind <= LB_DIRECTIVE_UNSUPPORTED && clause->expr && !clause->uncertain &&
            !is_deliberate(clause))
            g_ptr_array_add(clauses, (void *)clause);
    g_autoptr(LbStrings) pairs = lb_strings_new();
    if (!clauses->len || can_hold(audit, clauses, NULL, pairs))
        return;
    /* Keep only the lines that clash. */
    for (guint i = clauses->len; i-- > 0;)
        if (!can_hold(audit, clauses, clauses->pdata[i], pairs))
            g_ptr_array_remove_index(clauses, i);
    g_ptr_array_set_size(pairs, 0);
    can_hold(audit, clauses, NULL, pairs);
    LbFinding *finding = report(audit, test);
    g_autofree char *exclusive = lb_strings_join(pairs, ", or ", 2);
    if (*exclusive)
        lb_finding_say(finding, "%s can run nowhere: no device has both %s", finding->subject,
                       exclusive);
    else
        lb_finding_say(finding, "%s can run nowhere: its directives contradict each other",
                       finding->subject);
    LB_EACH (const LbClause, clause, clauses)
        lb_finding_at_clause(audit, finding, test, clause);
    if (*exclusive)
        lb_finding_evidence(finding,
                            "the conventions declare them exclusive, and no lane shows otherwise");
    lb_finding_advise(finding, *exclusive ? "In REQUIRES a comma means 'and'; write || for 'or'."
                                          : "Remove one of the clashing conditions.");
}

void lb_rule_unsatisfiable(LbAudit *audit)
{
    LB_EACH_TEST (test, audit->tree_tests) {
        const LbTreeTest *facts = audit->history->facts[test].test;
        /* A suite's own format may read its files quite differently from lit's. */
        if (lb_window_executed(audit->window, test))
            continue;
        if (!facts->error || facts->no_run) {
            check_contradiction(audit, test);
            continue;
        }
        LbFinding *finding = report(audit, test);
        lb_finding_say(finding, "%s can run nowhere: lit cannot parse its directives",
                       finding->subject);
        lb_finding_at(audit, finding, test, NULL, facts->error_line, facts->error);
        lb_finding_advise(finding,
                          "Correct the line; a comment after an expression is a syntax error.");
    }
}
