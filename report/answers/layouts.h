/* How each answer reads. A layout serves text and Markdown; a sheet is its one table, for CSV. */
#pragma once

#include "core/model/status.h"
#include "report/document.h"

typedef void (*LbLayout)(LbDocument *document, json_t *answer);

void lb_matrix_layout(LbDocument *document, json_t *answer);
void lb_matrix_sheet(LbDocument *document, json_t *answer);
void lb_audit_layout(LbDocument *document, json_t *answer);
void lb_lint_layout(LbDocument *document, json_t *answer);
void lb_findings_sheet(LbDocument *document, json_t *answer);
void lb_findings_annotations(LbDocument *document, json_t *answer);
void lb_why_layout(LbDocument *document, json_t *answer);
void lb_why_sheet(LbDocument *document, json_t *answer);
void lb_diff_layout(LbDocument *document, json_t *answer);
void lb_diff_sheet(LbDocument *document, json_t *answer);
void lb_whatif_layout(LbDocument *document, json_t *answer);
void lb_whatif_sheet(LbDocument *document, json_t *answer);
void lb_ready_layout(LbDocument *document, json_t *answer);
void lb_ready_sheet(LbDocument *document, json_t *answer);
void lb_runs_layout(LbDocument *document, json_t *answer);
void lb_prune_layout(LbDocument *document, json_t *answer);
void lb_prune_sheet(LbDocument *document, json_t *answer);

/* Parts that other layouts and the site use too. */
LbTone lb_status_tone(const char *name);
/* "complete", or what is wrong with a run of the matrix or runs answer. */
char *lb_run_state_text(const json_t *run);
void lb_findings_layout(LbDocument *document, const json_t *findings, size_t most);
void lb_causes_layout(LbDocument *document, const json_t *causes);
/* "READY", "NOT READY" or "INSUFFICIENT EVIDENCE". */
const char *lb_verdict_words(const json_t *ready);
/* "pass", "FAIL", "unknown", or "info" for a gate with no limit. */
const char *lb_gate_word(const json_t *gate);
char *lb_gate_title(const json_t *gate);

typedef struct {
    const char *kind, *title;
    LbTone tone;
} LbChangeKind;
/* The most pressing first; ends with a NULL kind. */
extern const LbChangeKind lb_change_kinds[];
/* The changes of one kind, with those of one test folded: [{"test", "from", "to", "old_name",
 * "lanes"}]. */
json_t *lb_fold_changes(const json_t *diff, const char *kind);
