#include "audit/rules/debt.h"

#include "core/expr/solve.h"

LbDebt *lb_debt_new(GHashTable *renames)
{
    LbDebt *debt = g_new(LbDebt, 1);
    *debt = (LbDebt){.renames = g_hash_table_ref(renames),
                     .faults = lb_table_new(NULL),
                     .conditions = lb_table_new((GDestroyNotify)g_ptr_array_unref),
                     .notes = lb_table_new(NULL)};
    return debt;
}

void lb_debt_free(LbDebt *debt)
{
    g_hash_table_unref(debt->renames);
    g_hash_table_unref(debt->faults);
    g_hash_table_unref(debt->conditions);
    g_hash_table_unref(debt->notes);
    g_free(debt);
}

static char *path_today(const LbDebt *debt, const char *file)
{
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    const char *later = debt->is_whole ? NULL : g_hash_table_lookup(debt->renames, path);
    return later ? g_strdup(later) : g_steal_pointer(&path);
}

bool lb_debt_covers(LbDebt *debt, const LbFinding *finding, const char *file, const char *text)
{
    g_autofree char *path = path_today(debt, file);
    /* Without a text, the fault is the whole test's, and its subject changes with a rename. */
    g_autofree char *fault = g_strjoin("\n", path, lb_severity_name(finding->severity),
                                       text ? finding->id : finding->rule, text, NULL);
    if (debt->is_whole)
        return g_hash_table_contains(debt->faults, fault);
    g_hash_table_add(debt->faults, g_steal_pointer(&fault));
    return true;
}

bool lb_debt_implies(LbDebt *debt, const LbFinding *finding, const char *file,
                     const LbClause *clause, GHashTable *expressions)
{
    g_autofree char *path = path_today(debt, file);
    g_autofree char *fault = g_strjoin("\n", path, finding->id, NULL);
    const char *condition = lb_same(clause->text, "*") ? "true" : clause->text;
    if (!debt->is_whole) {
        lb_strings_add_once(lb_array_named(debt->conditions, fault, g_free), condition);
        return false;
    }
    const LbStrings *earlier = g_hash_table_lookup(debt->conditions, fault);
    const LbExpr *now = lb_expr_pool_get(expressions, condition);
    if (!earlier || !now)
        return false;
    g_autoptr(GArray) only_now = lb_conditions_new();
    lb_conditions_add(only_now, now, true);
    LB_EACH (const char, text, earlier)
        if (lb_expr_pool_get(expressions, text))
            lb_conditions_add(only_now, lb_expr_pool_get(expressions, text), false);
    return !lb_satisfiable(only_now, NULL, NULL);
}

void lb_debt_note(LbDebt *debt, const char *file, const char *topic, unsigned value)
{
    if (debt->is_whole)
        return;
    g_autofree char *path = path_today(debt, file);
    g_hash_table_insert(debt->notes, g_strjoin("\n", path, topic, NULL), GUINT_TO_POINTER(value));
}

unsigned lb_debt_recall(const LbDebt *debt, const char *file, const char *topic)
{
    if (!debt->is_whole)
        return 0;
    g_autofree char *path = path_today(debt, file);
    g_autofree char *key = g_strjoin("\n", path, topic, NULL);
    return GPOINTER_TO_UINT(g_hash_table_lookup(debt->notes, key));
}
