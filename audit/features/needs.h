/* Which tests need a feature. Every answer takes the word from here. */
#pragma once

#include "audit/features/clauses.h"
#include "audit/features/skip_needs.h"

/* The weakest first. A guard says more than the skip that it prints. */
typedef enum {
    LB_NEED_PRINTED,
    LB_NEED_GUARD,
    LB_NEED_CONDITION,
    LB_NEED_CONFIG,
    LB_NEED_SKIP,
    LB_NEED_REQUIRES
} LbNeedKind;

typedef struct {
    uint32_t test;
    LbNeedKind kind;      /* the strongest that applies */
    const char *spelling; /* the name by which it needs it, which lasts for ever */
} LbNeed;

/* The features without which a REQUIRES cannot hold, less sentinels. They stay the expression's. */
GPtrArray *lb_required_features(const LbConfig *config, const LbExpr *expr);

/* By feature, a GArray of LbNeed in the order of `tests`. It is empty for a feature that only the
 * window's devices or the config name. The spellings of one capability share one array. `facts` and
 * `clauses` are by test id. */
GHashTable *lb_needs(const LbWindow *window, const GArray *tests, const LbFacts *facts,
                     const GPtrArray *const *clauses);

/* The feature that a [feature] section is about: it may say "fp64" for "aspect-fp64". */
char *lb_configured_feature(GHashTable *needs, const LbConfig *config, const LbSection *section);

/* Whether another spelling speaks for the same needs, so that a list should leave this one out. */
static inline bool lb_is_echo(const char *feature, const GArray *needs)
{
    return needs->len && !lb_same(g_array_index(needs, LbNeed, 0).spelling, feature);
}
