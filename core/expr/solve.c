#include "core/expr/solve.h"

enum { MOST_STEPS = 20000, MOST_ATOMS = 200 };

typedef struct {
    const GArray *conditions;
    GPtrArray *atoms;
    GHashTable *values;
    int steps;
} Search;

static LbTruth chosen_value(const LbExpr *atom, const void *values)
{
    return GPOINTER_TO_INT(g_hash_table_lookup((GHashTable *)values, atom->name));
}

static void choose(Search *search, const LbExpr *atom, LbTruth value)
{
    g_hash_table_insert(search->values, atom->name, GINT_TO_POINTER(value));
}

static bool search_from(Search *search, size_t next)
{
    LbTruth all = LB_TRUE;
    for (size_t i = 0; i < search->conditions->len && all != LB_FALSE; i++) {
        const LbCondition *condition = &g_array_index(search->conditions, LbCondition, i);
        LbTruth value = lb_expr_evaluate(condition->expr, chosen_value, search->values);
        all = MIN(all, condition->wanted ? value : lb_not(value));
    }
    if (all != LB_UNKNOWN || ++search->steps > MOST_STEPS)
        return all != LB_FALSE;
    while (chosen_value(search->atoms->pdata[next], search->values) != LB_UNKNOWN)
        next++;
    bool found = false;
    for (int value = 0; value < 2 && !found; value++) {
        choose(search, search->atoms->pdata[next], lb_truth(value));
        found = search_from(search, next + 1);
    }
    choose(search, search->atoms->pdata[next], LB_UNKNOWN);
    return found;
}

bool lb_satisfiable(const GArray *conditions, LbAtomLookup fixed, const void *data)
{
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {conditions, atoms, values, 0};
    for (size_t i = 0; i < conditions->len && atoms->len <= MOST_ATOMS; i++)
        lb_expr_collect_atoms(g_array_index(conditions, LbCondition, i).expr, atoms);
    if (atoms->len > MOST_ATOMS)
        return true;
    LB_EACH (const LbExpr, atom, atoms)
        choose(&search, atom, fixed ? fixed(atom, data) : LB_UNKNOWN);
    return search_from(&search, 0);
}

static LbTruth lacking(const LbExpr *atom, const void *name)
{
    return lb_same(atom->name, name) ? LB_FALSE : LB_UNKNOWN;
}

GPtrArray *lb_needed_features(const LbExpr *expr)
{
    GPtrArray *needed = g_ptr_array_new();
    g_autoptr(GArray) conditions = lb_conditions_new();
    lb_conditions_add(conditions, expr, true);
    if (!lb_satisfiable(conditions, NULL, NULL))
        return needed;
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    lb_expr_collect_atoms(expr, atoms);
    LB_EACH (const LbExpr, atom, atoms->len <= MOST_ATOMS ? atoms : NULL)
        if (!atom->pattern && !lb_satisfiable(conditions, lacking, atom->name))
            g_ptr_array_add(needed, atom->name);
    return needed;
}

GArray *lb_conditions_new(void)
{
    return g_array_new(false, false, sizeof(LbCondition));
}

void lb_conditions_add(GArray *conditions, const LbExpr *expr, bool wanted)
{
    if (expr)
        g_array_append_vals(conditions, &(LbCondition){expr, wanted}, 1);
}
