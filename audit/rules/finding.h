/* What a rule works with, and how it reports. */
#pragma once

#include "audit/features/features.h"
#include "audit/features/vocabulary.h"
#include "audit/ledger/ledger.h"
#include "audit/rules/waivers.h"

typedef enum { LB_SEVERITY_ERROR, LB_SEVERITY_WARNING, LB_SEVERITY_NOTE } LbSeverity;

typedef struct {
    LbWindow *window;
    LbHistory *history;
    LbLedgers *ledgers;
    const LbConfig *config;
    GPtrArray *features;
    LbVocabulary *vocabulary;
    GArray *tree_tests; /* the tests that the tree has and lit would find, by name */
    bool *explained;    /* by test id: a finding says why it does not run */
    const char *rule;   /* the one that is running */
    size_t rule_number;
    GPtrArray *findings;
    GHashTable *findings_by_id;
    json_t *not_checked;
} LbAudit;

typedef struct {
    char *id, *subject, *message, *fix;
    const char *rule, *variant;
    size_t rule_number;
    LbSeverity severity;
    GArray *cases; /* what a waiver must cover */
    json_t *evidence, *locations;
    json_t *named_lanes; /* beside those of its cases */
    size_t more_evidence;
    GHashTable *tests;
} LbFinding;

/* The running rule's finding about `subject`, made on first use. `variant`, a literal or NULL,
 * tells apart two causes with one subject. */
LbFinding *lb_finding(LbAudit *audit, const char *subject, const char *variant,
                      LbSeverity severity);
/* What an earlier rule found, or NULL. */
const LbFinding *lb_finding_find(const LbAudit *audit, const char *rule, const char *subject);
void lb_finding_free(LbFinding *finding);

/* `test` may be 0 and `lane` NULL. The lane's name is borrowed. */
void lb_finding_add(LbFinding *finding, uint32_t test, const char *lane);
void lb_finding_evidence(LbFinding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Evidence at a line of the test, or of `file` in its tree. Returns the location's JSON, or NULL.
 */
json_t *lb_finding_at(const LbAudit *audit, LbFinding *finding, uint32_t test, const char *file,
                      int64_t line, const char *text);
void lb_finding_at_clause(const LbAudit *audit, LbFinding *finding, uint32_t test,
                          const LbClause *clause);
void lb_finding_say(LbFinding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void lb_finding_advise(LbFinding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "3 tests", and the verb form that agrees with it. */
LbPhrase lb_finding_tests(const LbFinding *finding);
const char *lb_finding_verb(const LbFinding *finding, const char *singular, const char *plural);
char *lb_finding_lanes(const LbFinding *finding);

/* Calls `describe` for each finding of the running rule, once its cases are all known. */
void lb_describe_findings(LbAudit *audit, void (*describe)(LbAudit *audit, LbFinding *finding));
void lb_not_checked(LbAudit *audit, const char *needs);

json_t *lb_finding_json(const LbAudit *audit, const LbFinding *finding, LbWaivers *waivers);
