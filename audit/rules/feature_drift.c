#include "audit/rules/rules.h"

#include "audit/fleet/environment.h"
#include "audit/rules/loss_evidence.h"

static bool names_any(LbWindow *window, uint32_t test, const LbEnvironmentChange *environment)
{
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    LB_EACH (const LbClause, clause, lb_clauses_of(window, test))
        if (clause->expr && lb_clause_can_block(clause))
            lb_expr_collect_atoms(clause->expr, atoms);
    LB_EACH (const LbExpr, atom, atoms)
        if (lb_strings_have(environment->lost, atom->name) ||
            lb_strings_have(environment->gained, atom->name))
            return true;
    return false;
}

static LbFinding *report(LbAudit *audit, const LbLane *lane, const LbEnvironmentChange *environment,
                         const char *build)
{
    LbFinding *finding = lb_finding(audit, lane->name, NULL, LB_SEVERITY_WARNING);
    if (finding->message)
        return finding;
    g_autofree char *lost = lb_strings_join(environment->lost, ", ", 4);
    g_autofree char *gained = lb_strings_join(environment->gained, ", ", 4);
    g_autofree char *everything = lb_environment_text(environment);
    lb_finding_say(finding, "%s%s%s%s%s%s", lane->name, *lost ? " lost " : "", lost,
                   *lost && *gained ? " and" : "", *gained ? " gained " : "", gained);
    lb_finding_evidence(finding, "in %s: %s", build, everything);
    lb_finding_advise(
        finding,
        "Check the machine's driver and tools, and the parameters that the job gives lit.");
    return finding;
}

/* Tests that a drift cost keep it open; a harmless one is news for one run. */
static void visit(LbAudit *audit, const LbLaneLoss *lost)
{
    if (!lb_cell_unsupported(lost->loss.is) || lb_loss_is_silenced(&lost->loss))
        return;
    g_autoptr(LbEnvironmentChange) environment = lb_loss_environment(audit->history, lost);
    if (environment && names_any(audit->window, lost->loss.test, environment))
        lb_finding_add_loss(audit, report(audit, lost->lane, environment, lost->loss.since->name),
                            lost);
}

static void describe(G_GNUC_UNUSED LbAudit *audit, LbFinding *finding)
{
    g_autofree char *change = g_strdup(finding->message);
    if (g_hash_table_size(finding->test_ids))
        lb_finding_say(finding, "%s, which cost %s", change, lb_finding_tests(finding).text);
    else
        lb_finding_add(finding, 0, finding->subject);
}

void lb_rule_feature_drift(LbAudit *audit)
{
    bool has_features = false;
    LB_EACH (const LbColumn, column, audit->window->columns) {
        const LbEntry *before = lb_column_sound_before(column);
        has_features |= column->devices->len > 0;
        if (!before || column->entry->trust.fault)
            continue;
        g_autoptr(LbEnvironmentChange) environment =
            lb_environment_change(audit->history->store, before->run, column->run);
        if (environment->lost->len || environment->gained->len)
            report(audit, column->lane, environment, column->run->build->name);
    }
    lb_each_loss(audit, visit);
    lb_describe_findings(audit, describe);
    if (!has_features)
        lb_not_checked(audit,
                       "the lanes' features (features.txt, a device listing or lit's notes)");
}
