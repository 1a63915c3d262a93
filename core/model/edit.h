/* A change that is proposed to a file of a test tree. */
#pragma once

#include "core/base/base.h"

typedef enum {
    LB_EDIT_EXPRESSION, /* one item of a directive; `to` NULL removes it */
    LB_EDIT_NAME,       /* a feature's name, in the condition that starts on the line */
    LB_EDIT_KEYWORD,
} LbEditKind;

typedef struct {
    LbEditKind kind;
    int line;
    char *file; /* as the user would write it */
    char *from, *to;
} LbEdit;

GPtrArray *lb_edits_new(void);
/* Copies the edit. */
void lb_edits_add(GPtrArray *edits, LbEdit edit);
