/* Whether any feature set could meet a list of conditions. */
#pragma once

#include "core/expr/expr.h"

typedef struct {
    const LbExpr *expr;
    bool wanted;
} LbCondition;

/* `conditions` holds LbCondition. `fixed` may be NULL, or settle some atoms beforehand.
 * Only a proof gives false: a search that grows too long counts as satisfiable. */
bool lb_satisfiable(const GArray *conditions, LbAtomLookup fixed, const void *data);

/* The names without which `expr` cannot hold. They belong to `expr`. */
GPtrArray *lb_needed_features(const LbExpr *expr);

GArray *lb_conditions_new(void);
void lb_conditions_add(GArray *conditions, const LbExpr *expr, bool wanted);
