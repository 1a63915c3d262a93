#include "audit/rules/context.h"

#include "audit/features/citation.h"

LbFinding *lb_finding(LbAudit *audit, const char *subject, const char *variant, LbSeverity severity)
{
    g_autofree char *id = g_strjoin(":", audit->rule, subject, variant, NULL);
    LbFinding *finding = g_hash_table_lookup(audit->findings_by_id, id);
    if (finding)
        return finding;
    finding = lb_finding_new(audit->rule, subject, variant, severity);
    finding->rule_number = audit->rule_number;
    g_hash_table_insert(audit->findings_by_id, finding->id, finding);
    g_ptr_array_add(audit->findings, finding);
    return finding;
}

const LbFinding *lb_finding_find(const LbAudit *audit, const char *rule, const char *subject)
{
    g_autofree char *id = g_strjoin(":", rule, subject, NULL);
    return g_hash_table_lookup(audit->findings_by_id, id);
}

static void add_place(const LbAudit *audit, LbFinding *finding, uint32_t test, LbPlace place)
{
    g_autofree char *path = lb_audit_file(audit, test, place.shared_file);
    place.file = path;
    place.test = (char *)lb_history_name(audit->history, test);
    lb_finding_add_place(finding, &place);
}

void lb_finding_at(const LbAudit *audit, LbFinding *finding, uint32_t test, const char *file,
                   int64_t line, const char *text)
{
    add_place(audit, finding, test,
              (LbPlace){.line = line, .text = (char *)text, .shared_file = (char *)file});
}

void lb_finding_at_clause(const LbAudit *audit, LbFinding *finding, uint32_t test,
                          const LbClause *clause)
{
    if (!clause->source)
        return;
    g_autoptr(LbCitation) citation = lb_cite(audit->history, test, clause);
    g_autofree char *words = lb_clause_text(clause);
    g_autoptr(GString) text = g_string_new(words);
    if (citation->age_days >= 0)
        g_string_append_printf(text, " (%s old)", lb_count(citation->age_days, "day").text);
    add_place(audit, finding, test,
              (LbPlace){.line = clause->source->line,
                        .text = text->str,
                        .shared_file = clause->source->file,
                        .tracker = citation->tracker});
}

char *lb_audit_file(const LbAudit *audit, uint32_t test, const char *shared_file)
{
    return lb_facts_file(&audit->history->facts[test], lb_history_name(audit->history, test),
                         shared_file);
}

static bool blame(const LbAudit *audit, LbFinding *finding, uint32_t test, const char *shared_file,
                  const char *text)
{
    g_autofree char *file = audit->debt ? lb_audit_file(audit, test, shared_file) : NULL;
    if (file && lb_debt_covers(audit->debt, finding, file, text))
        return false;
    lb_finding_add(finding, test, NULL);
    return true;
}

bool lb_finding_blame(const LbAudit *audit, LbFinding *finding, uint32_t test, const char *text)
{
    return blame(audit, finding, test, NULL, text);
}

void lb_finding_blame_clause(const LbAudit *audit, LbFinding *finding, uint32_t test,
                             const LbClause *clause)
{
    g_autofree char *text = g_strconcat(clause->directive, " ", clause->text, NULL);
    if (blame(audit, finding, test, clause->source ? clause->source->file : NULL, text))
        lb_finding_at_clause(audit, finding, test, clause);
}

void lb_describe_findings(LbAudit *audit, void (*describe)(LbAudit *audit, LbFinding *finding))
{
    LB_EACH (LbFinding, finding, audit->findings)
        if (finding->rule == audit->rule)
            describe(audit, finding);
}

void lb_not_checked(LbAudit *audit, const char *needs)
{
    g_ptr_array_add(audit->unchecked,
                    g_memdup2(&(LbUnchecked){audit->rule, g_strdup(needs)}, sizeof(LbUnchecked)));
}
