/* The conditions on a test: from the tree, else as far as lit's skip reasons reveal them. */
#pragma once

#include "audit/fleet/window.h"

typedef struct {
    LbDirectiveKind kind;
    const char *directive, *text;
    const LbExpr *expr;        /* NULL for "*", a driver's version, or bad syntax */
    const LbDirective *source; /* the tree's entry, or NULL if it comes from a skip reason */
    bool uncertain;            /* it stands under a condition that we cannot read */
    bool proven;               /* lit gave it as the reason, and not through xunit */
} LbClause;

/* A tree's clauses for one test. Their expressions belong to the pool. */
GPtrArray *lb_clauses_new(GHashTable *expressions, const LbTreeTest *test);

/* The clauses that have been asked for so far. What follows needs a window that has one, as a
 * survey's does. */
typedef struct LbClauseIndex LbClauseIndex;
LbClauseIndex *lb_clause_index_new(const LbHistory *history);
void lb_clause_index_free(LbClauseIndex *index);

/* All of these are LbClause arrays that belong to the index. NULL counts as empty. */
const GPtrArray *lb_clauses_of(LbWindow *window, uint32_t test);
const GPtrArray *lb_clauses_of_reason(LbWindow *window, uint32_t reason);
const GPtrArray *lb_clauses_of_facts(LbWindow *window, const LbTreeTest *test);

static inline bool lb_clause_can_block(const LbClause *clause)
{
    return clause->kind <= LB_DIRECTIVE_DRIVER;
}

/* The one of `clauses` that has the same kind and text, or NULL. */
const LbClause *lb_clause_among(const GPtrArray *clauses, const LbClause *wanted);
/* A name such as TEMPORARY_DISABLED, which nothing defines. */
bool lb_is_sentinel(const LbExpr *expr, const LbConfig *config);
/* Whether it is a REQUIRES that asks for one. */
bool lb_clause_requires_sentinel(const LbClause *clause, const LbConfig *config);
/* "REQUIRES: gpu", or what a lit.local.cfg does. */
char *lb_clause_text(const LbClause *clause);
