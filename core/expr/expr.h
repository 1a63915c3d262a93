/* lit's boolean expressions, with a third value for what is not known. */
#pragma once

#include "core/base/base.h"

/* Ordered so that AND is the minimum and OR the maximum. */
typedef enum { LB_FALSE, LB_UNKNOWN, LB_TRUE } LbTruth;

static inline LbTruth lb_truth(bool value)
{
    return value ? LB_TRUE : LB_FALSE;
}

static inline LbTruth lb_not(LbTruth value)
{
    return (LbTruth)(LB_TRUE - value);
}

typedef enum { LB_EXPR_ATOM, LB_EXPR_NOT, LB_EXPR_AND, LB_EXPR_OR } LbExprKind;

typedef struct {
    LbExprKind kind;
    char *name;          /* of an atom, as written */
    GRegex *pattern;     /* of an atom with {{regex}} parts */
    GPtrArray *operands; /* of the others */
} LbExpr;

LbExpr *lb_expr_parse(const char *text, GError **error);
void lb_expr_free(LbExpr *expr);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbExpr, lb_expr_free)

/* Asked about every atom but `true`, which lit always sets. */
typedef LbTruth (*LbAtomLookup)(const LbExpr *atom, const void *data);
LbTruth lb_expr_evaluate(const LbExpr *expr, LbAtomLookup lookup, const void *data);

/* Appends the atoms, less `true` and those whose name `atoms` already has. */
void lb_expr_collect_atoms(const LbExpr *expr, GPtrArray *atoms);

/* Parses each text once. An expression lives as long as its pool; NULL for bad syntax. */
GHashTable *lb_expr_pool_new(void);
const LbExpr *lb_expr_pool_get(GHashTable *pool, const char *text);
