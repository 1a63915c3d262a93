/* One file defines each question; answer.c lists them. */
#pragma once

#include "api/question.h"

extern const LbQuestion lb_matrix_question, lb_audit_question, lb_why_question, lb_lint_question,
    lb_diff_question, lb_triage_question, lb_whatif_question, lb_ready_question, lb_runs_question,
    lb_prune_question, lb_disables_question;
/* What is asked instead when the format is "patch". */
extern const LbQuestion lb_lint_patch_question, lb_disables_patch_question;
