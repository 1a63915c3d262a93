/* One cause that a rule found, with its tests beneath it. */
#pragma once

#include "audit/fleet/history.h"
#include "audit/rules/waivers.h"
#include "core/base/strings.h"

typedef enum { LB_SEVERITY_ERROR, LB_SEVERITY_WARNING, LB_SEVERITY_NOTE } LbSeverity;
const char *lb_severity_name(LbSeverity severity);

/* A line in the test tree. */
typedef struct {
    char *file; /* as the user would write it */
    int64_t line;
    char *text, *test;
    char *shared_file; /* within the tree, if it is not the test's own file; else NULL */
    char *tracker;     /* or NULL */
} LbPlace;

typedef struct {
    char *id, *subject, *message, *fix;
    const char *rule, *variant;
    size_t rule_number;
    LbSeverity severity;
    LbStrings *lanes;
    LbStrings *evidence;
    GPtrArray *remarks; /* the evidence that is no place */
    GPtrArray *places;
    size_t more_evidence;
    GArray *cases; /* what a waiver must cover */
    GHashTable *test_ids;
    /* Set by lb_finding_settle. */
    LbStrings *tests, *unwaived_tests, *waivers, *owners;
    bool waived;
    bool is_new; /* once it has been compared with the build before */
} LbFinding;

/* `rule` and `variant` are literals; the second may be NULL. */
LbFinding *lb_finding_new(const char *rule, const char *subject, const char *variant,
                          LbSeverity severity);
void lb_finding_free(LbFinding *finding);

/* `test` may be 0 and `lane` NULL. The lane's name is borrowed until the finding is settled. */
void lb_finding_add(LbFinding *finding, uint32_t test, const char *lane);
bool lb_finding_has(const LbFinding *finding, uint32_t test);
/* A filter for lb_array_keep, which does not use `data`. */
bool lb_finding_has_tests(const void *finding, const void *data);
void lb_finding_evidence(LbFinding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Copies the place, and adds it to the evidence. A shared line is listed once. */
void lb_finding_add_place(LbFinding *finding, const LbPlace *place);
void lb_finding_say(LbFinding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void lb_finding_advise(LbFinding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "3 tests", and the verb form that agrees with it. */
LbPhrase lb_finding_tests(const LbFinding *finding);
const char *lb_finding_verb(const LbFinding *finding, const char *singular, const char *plural);
char *lb_finding_lanes(const LbFinding *finding);

/* Sets its owners to those of its tests. */
void lb_finding_find_owners(LbFinding *finding, const LbHistory *history);
/* Names its tests and applies the waivers. Afterwards it needs no history, and has a message. */
void lb_finding_settle(LbFinding *finding, const LbHistory *history, LbWaivers *waivers);
