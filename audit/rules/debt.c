#include "audit/rules/debt.h"

LbDebt *lb_debt_new(void)
{
    LbDebt *debt = g_new(LbDebt, 1);
    *debt = (LbDebt){lb_table_new(g_free), lb_table_new(NULL), false};
    return debt;
}

void lb_debt_free(LbDebt *debt)
{
    g_hash_table_unref(debt->renames);
    g_hash_table_unref(debt->faults);
    g_free(debt);
}

bool lb_debt_covers(LbDebt *debt, const LbFinding *finding, const char *file, const char *text)
{
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    const char *later = debt->is_whole ? NULL : g_hash_table_lookup(debt->renames, path);
    /* Without a text, the fault is the whole test's, and its subject changes with a rename. */
    g_autofree char *fault =
        g_strjoin("\n", later ? later : path, lb_severity_name(finding->severity),
                  text ? finding->id : finding->rule, text, NULL);
    if (debt->is_whole)
        return g_hash_table_contains(debt->faults, fault);
    g_hash_table_add(debt->faults, g_steal_pointer(&fault));
    return true;
}
