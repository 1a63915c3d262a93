/* Which tests need a feature. Every answer takes the word from here. */
#pragma once

#include "audit/features/clauses.h"

typedef enum { LB_NEED_GUARD, LB_NEED_CONFIG, LB_NEED_REQUIRES } LbNeedKind;

typedef struct {
    uint32_t test;
    LbNeedKind kind; /* the strongest that applies */
} LbNeed;

/* The features without which a REQUIRES cannot hold, less sentinels. They stay the expression's. */
GPtrArray *lb_required_features(const LbConfig *config, const LbExpr *expr);

/* By feature, a GArray of LbNeed in the order of `tests`. It is empty for a feature that only the
 * window's devices or the config name. `facts` and `clauses` are by test id. */
GHashTable *lb_needs(const LbWindow *window, const GArray *tests, const LbFacts *facts,
                     const GPtrArray *const *clauses);

/* The feature that a [feature] section is about: it may say "fp64" for "aspect-fp64". */
char *lb_configured_feature(GHashTable *needs, const LbConfig *config, const LbSection *section);
