#include "audit/rules/rules.h"

/* A run that lists none of a tree's tests ran some other suite. */
static bool ran_suite(const LbAudit *audit, const LbColumn *column, const LbTree *tree)
{
    if (!column->entry->trust.lists_all || column->run->build != audit->history->tree_build)
        return false;
    LB_EACH_TEST (test, audit->tree_tests)
        if (lb_cell_listed(column->cells[test]) && audit->history->facts[test].tree == tree)
            return true;
    return false;
}

static void describe(G_GNUC_UNUSED LbAudit *audit, LbFinding *finding)
{
    lb_finding_say(finding, "%s with RUN lines in suite %s %s in no run",
                   lb_count(g_hash_table_size(finding->test_ids), "file").text, finding->subject,
                   lb_finding_verb(finding, "is", "are"));
    lb_finding_advise(finding, "Give it one of the suite's suffixes, check the job's filter, or "
                               "move it under an excluded folder.");
}

static void check_tree(LbAudit *audit, const LbTree *tree)
{
    LB_EACH (const LbTreeTest, facts, tree->tests) {
        uint32_t test = facts->id;
        if (lb_window_lists(audit->window, test) || facts->no_run || facts->optional ||
            audit->explained[test])
            continue;
        bool stood_in = false;
        LB_EACH (const LbColumn, column, audit->window->stand_ins)
            stood_in |= lb_cell_listed(column->cells[test]);
        if (stood_in)
            continue;
        LbFinding *finding = lb_finding(audit, tree->suite, NULL, LB_SEVERITY_WARNING);
        lb_finding_add(finding, test, NULL);
        lb_finding_at(audit, finding, test, NULL, 1,
                      facts->stray ? "its suffix is not one of the suite's"
                                   : "no complete run lists it");
    }
}

void lb_rule_undiscovered(LbAudit *audit)
{
    LB_EACH (const LbTree, tree, audit->history->trees) {
        bool was_run = false;
        LB_EACH (const LbColumn, column, audit->window->columns)
            was_run |= ran_suite(audit, column, tree);
        g_autofree char *needs = g_strdup_printf(
            "a complete run of suite %s in the same build as its tree", tree->suite);
        if (was_run)
            check_tree(audit, tree);
        else
            lb_not_checked(audit, needs);
    }
    lb_describe_findings(audit, describe);
}
