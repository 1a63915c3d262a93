/* The faults that a tree had before a change, which lint then leaves out. */
#pragma once

#include "audit/rules/finding.h"

typedef struct {
    GHashTable *renames; /* the later path of a file by its earlier one, both absolute */
    GHashTable *faults;
    bool is_whole; /* until then, the tree being checked is the earlier one */
} LbDebt;

LbDebt *lb_debt_new(void);
void lb_debt_free(LbDebt *debt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbDebt, lb_debt_free)

/* Whether the earlier tree had this fault, wherever in the file. A fault of that tree is noted. */
bool lb_debt_covers(LbDebt *debt, const LbFinding *finding, const char *file, const char *text);
