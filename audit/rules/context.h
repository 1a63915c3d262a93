/* What a rule works with, and where it reports. */
#pragma once

#include "audit/features/survey.h"
#include "audit/features/vocabulary.h"
#include "audit/rules/accepted.h"
#include "audit/rules/debt.h"

/* A rule that could not be applied, and the input that it lacked. */
typedef struct {
    const char *rule;
    char *needs;
} LbUnchecked;

typedef struct {
    LbWindow *window;
    LbHistory *history;
    LbLedgers *ledgers;
    const LbConfig *config;
    GPtrArray *features; /* NULL for lint, which has no results */
    GPtrArray *accepted; /* LbAcceptance */
    LbVocabulary *vocabulary;
    const GPtrArray *devices; /* those given to lint; else NULL */
    LbDebt *debt;             /* or NULL */
    GArray *tree_tests;       /* the tests that the tree has and lit would find, by name */
    bool *explained;          /* by test id: a finding says why it does not run */
    const char *rule;         /* the one that is running */
    size_t rule_number;
    GPtrArray *findings, *unchecked;
    GHashTable *findings_by_id;
} LbAudit;

/* The running rule's finding about `subject`, made on first use. `variant`, a literal or NULL,
 * tells apart two causes with one subject. */
LbFinding *lb_finding(LbAudit *audit, const char *subject, const char *variant,
                      LbSeverity severity);
/* What an earlier rule found, or NULL. */
const LbFinding *lb_finding_find(const LbAudit *audit, const char *rule, const char *subject);

/* The path of the test, or of `shared_file` in its tree, as the user would write it. */
char *lb_audit_file(const LbAudit *audit, uint32_t test, const char *shared_file);
/* Evidence at a line of the test, or of `file` in its tree. */
void lb_finding_at(const LbAudit *audit, LbFinding *finding, uint32_t test, const char *file,
                   int64_t line, const char *text);
void lb_finding_at_clause(const LbAudit *audit, LbFinding *finding, uint32_t test,
                          const LbClause *clause);

/* For the rules of a tree: adds the test to the finding, unless the fault is debt. `text` is the
 * line at fault, or NULL for the whole test. Returns whether it was added. */
bool lb_finding_blame(const LbAudit *audit, LbFinding *finding, uint32_t test, const char *text);
/* The same for a clause, which becomes the evidence. */
void lb_finding_blame_clause(const LbAudit *audit, LbFinding *finding, uint32_t test,
                             const LbClause *clause);

/* Calls `describe` for each finding of the running rule, once its cases are all known. */
void lb_describe_findings(LbAudit *audit, void (*describe)(LbAudit *audit, LbFinding *finding));
void lb_not_checked(LbAudit *audit, const char *needs);
