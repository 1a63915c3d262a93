/* How the answer of `diff` is written. */
#pragma once

#include "report/answers/form.h"

extern const LbForm lb_diff_form;

void lb_causes_layout(LbDocument *document, const json_t *causes);
typedef struct {
    const char *kind, *title;
    LbTone tone;
} LbChangeKind;
extern const LbChangeKind lb_change_kinds[];
json_t *lb_fold_changes(const json_t *diff, const char *kind);
