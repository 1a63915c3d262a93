#include "audit/features/suspicion.h"

#include "audit/features/features.h"

bool lb_guard_is_unmet(LbWindow *window, const LbColumn *column, uint32_t test,
                       const LbGuard *guard)
{
    return lb_column_had_for(window, column, test, guard->feature) == LB_FALSE &&
           lb_column_knows_family(column, guard->feature);
}

GPtrArray *lb_hollow_suspicion(LbWindow *window, const LbColumn *column, uint32_t test)
{
    const LbTreeTest *facts = window->history->facts[test].test;
    if (!facts || !lb_column_executed(column, test) || !lb_cell_passed_cleanly(column->cells[test]))
        return NULL;
    g_autoptr(GPtrArray) unmet = g_ptr_array_new();
    if (lb_column_passes_conditions(window, column, test) == LB_FALSE)
        return g_steal_pointer(&unmet);
    LB_EACH (LbGuard, guard, facts->guards)
        if (lb_guard_is_unmet(window, column, test, guard))
            g_ptr_array_add(unmet, guard);
    return unmet->len ? g_steal_pointer(&unmet) : NULL;
}
