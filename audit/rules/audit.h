/* Running the rules. */
#pragma once

#include "audit/rules/context.h"

/* The answer of audit, or of lint, which has no build, lanes or features. */
typedef struct {
    char *build, *tree_build; /* the second is NULL without a tree */
    char *since;              /* the commit whose faults lint left out, or NULL */
    GPtrArray *findings;      /* the most severe first */
    GPtrArray *unchecked;
    bool compared;              /* with the build before, so that each finding is new or not */
    size_t tests, tests_before; /* the second at `since` */
    LbStrings *lanes, *never_ran;
    size_t stranded; /* of those, how many ran on a lane that is now missing, broken or partial */
    GPtrArray *features; /* their columns are `lanes` */
} LbAuditAnswer;

LbAuditAnswer *lb_audit(LbSurvey *survey, LbWaivers *waivers);
/* The rules that need only a tree. `devices` add to the vocabulary, and `debt` may be NULL. */
LbAuditAnswer *lb_lint(LbSurvey *survey, const GPtrArray *devices, LbDebt *debt,
                       LbWaivers *waivers);
void lb_audit_answer_free(LbAuditAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbAuditAnswer, lb_audit_answer_free)

/* Whether an unwaived finding is at least that severe. */
bool lb_findings_reach(const LbAuditAnswer *answer, LbSeverity severity);
