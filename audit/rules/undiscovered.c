#include "audit/rules/rules.h"

/* A run that lists none of a tree's tests ran some other suite. */
static bool is_witness(const LbAudit *audit, const LbColumn *column, const json_t *tree)
{
    if (!column->entry->trust.sound || column->run->unnamed_tests ||
        column->run->build != audit->history->tree_build)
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

static void check_tree(LbAudit *audit, json_t *tree)
{
    const char *path;
    json_t *facts;
    json_object_foreach (json_object_get(tree, "tests"), path, facts) {
        uint32_t test = (uint32_t)lb_json_int(facts, "id");
        if (lb_window_lists(audit->window, test) || lb_json_flag(facts, "no_run") ||
            lb_json_flag(facts, "optional") || audit->explained[test])
            continue;
        bool stood_in = false;
        LB_EACH (const LbColumn, column, audit->window->stand_ins)
            stood_in |= lb_cell_listed(column->cells[test]);
        if (stood_in)
            continue;
        LbFinding *finding =
            lb_finding(audit, lb_json_text(tree, "suite"), NULL, LB_SEVERITY_WARNING);
        lb_finding_add(finding, test, NULL);
        lb_finding_at(audit, finding, test, NULL, 1,
                      lb_json_flag(facts, "stray") ? "its suffix is not one of the suite's"
                                                   : "no complete run lists it");
    }
}

void lb_rule_undiscovered(LbAudit *audit)
{
    LB_EACH_JSON (tree, audit->history->trees) {
        bool witnessed = false;
        LB_EACH (const LbColumn, column, audit->window->columns)
            witnessed |= is_witness(audit, column, tree);
        g_autofree char *needs =
            g_strdup_printf("a complete run of suite %s in the same build as its tree",
                            lb_json_text(tree, "suite"));
        if (witnessed)
            check_tree(audit, tree);
        else
            lb_not_checked(audit, needs);
    }
    lb_describe_findings(audit, describe);
}
