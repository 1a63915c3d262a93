/* How a tree stood before a change. lint then leaves out the faults that it had. */
#pragma once

#include "audit/features/clauses.h"
#include "audit/rules/finding.h"

typedef struct {
    GHashTable *renames; /* the later path of a file by its earlier one, both absolute */
    GHashTable *faults, *conditions, *notes;
    bool is_whole; /* until then, the tree being checked is the earlier one */
} LbDebt;

LbDebt *lb_debt_new(GHashTable *renames);
void lb_debt_free(LbDebt *debt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbDebt, lb_debt_free)

/* Each of these two notes what it is given while the debt is not whole. */

/* Whether the earlier tree had this fault, wherever in the file. */
bool lb_debt_covers(LbDebt *debt, const LbFinding *finding, const char *file, const char *text);
/* Whether its clauses with this fault held wherever this one does. `expressions` is a pool. */
bool lb_debt_implies(LbDebt *debt, const LbFinding *finding, const char *file,
                     const LbClause *clause, GHashTable *expressions);

/* Keeps a number about a file of the earlier tree. It does nothing once the debt is whole. */
void lb_debt_note(LbDebt *debt, const char *file, const char *topic, unsigned value);
/* 0 if none was kept, or the debt is not yet whole. */
unsigned lb_debt_recall(const LbDebt *debt, const char *file, const char *topic);
