/* One hang that takes the rest of a run with it. */
#pragma once

#include "audit/fleet/window.h"

typedef struct {
    uint32_t hang;         /* 0 if the run shows no cascade */
    GHashTable *followers; /* a set of test ids */
} LbCascade;

/* `fresh` has the ids of the column's new failures, in order of name. */
LbCascade lb_cascade(const LbWindow *window, const LbColumn *column, const GArray *fresh);
void lb_cascade_clear(LbCascade *cascade);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbCascade, lb_cascade_clear)

static inline bool lb_cascade_has(const LbCascade *cascade, uint32_t test)
{
    return g_hash_table_contains(cascade->followers, GUINT_TO_POINTER(test));
}
