#include "audit/features/coverage.h"

#include "core/expr/solve.h"

static void add_conditions(LbWindow *window, GArray *conditions, uint32_t test)
{
    LB_EACH (const LbClause, clause, lb_clauses_of(window, test))
        if (clause->kind <= LB_DIRECTIVE_UNSUPPORTED && !clause->uncertain)
            lb_conditions_add(conditions, clause->expr, clause->kind == LB_DIRECTIVE_REQUIRES);
}

/* One includes the other, and no device could run both. */
static bool twin_ran(LbWindow *window, uint32_t test)
{
    const LbHistory *history = window->history;
    if (!history->facts[test].test)
        return false;
    g_autoptr(GArray) conditions = lb_conditions_new();
    add_conditions(window, conditions, test);
    guint own = conditions->len;
    if (!lb_satisfiable(conditions, NULL, NULL))
        return false;
    const LbFacts *facts = &history->facts[test];
    g_autoptr(LbStrings) related = lb_strings_copy(facts->test->included_by);
    LB_EACH (const char, path, facts->test->includes)
        lb_strings_add(related, path);
    LB_EACH (const char, path, related) {
        uint32_t twin = lb_tree_find(facts->tree, path)->id;
        g_array_set_size(conditions, own);
        add_conditions(window, conditions, twin);
        if (lb_window_executed(window, twin) && !lb_satisfiable(conditions, NULL, NULL))
            return true;
    }
    return false;
}

bool lb_surely_never_ran(LbWindow *window, uint32_t test)
{
    if (lb_window_executed(window, test) || lb_window_may_hide(window, test))
        return false;
    LB_EACH (const LbColumn, column, window->stand_ins)
        if (lb_column_executed(column, test) || (!lb_cell_listed(column->cells[test]) &&
                                                 lb_column_runs(window, column, test) != LB_FALSE))
            return false;
    LB_EACH (const LbColumn, column, window->columns) {
        bool open = column->entry->trust.fault ||
                    !lb_trust_shows_skip(&column->entry->trust, column->cells[test]);
        if (!column->entry->trust.sound && !lb_column_has_stand_in(column) && open &&
            lb_column_runs(window, column, test) != LB_FALSE)
            return false;
    }
    return !twin_ran(window, test);
}

static size_t lanes_blocked(const GPtrArray *open, const LbClause *clause)
{
    size_t count = 0;
    LB_EACH (GPtrArray, blockers, open)
        count += g_ptr_array_find(blockers, clause, NULL);
    return count;
}

/* Greedily, the clause that accounts for the most lanes, until none accounts for any. */
static void cover(GPtrArray *open, const GPtrArray *clauses, GPtrArray *chosen)
{
    for (;;) {
        const LbClause *best = NULL;
        LB_EACH (const LbClause, clause, clauses) {
            int order = LB_ORDER(lanes_blocked(open, clause), lanes_blocked(open, best));
            if (order > 0 || (best && !order && strcmp(clause->text, best->text) < 0))
                best = clause;
        }
        if (!best)
            return;
        g_ptr_array_add(chosen, (void *)best);
        for (guint i = open->len; i-- > 0;)
            if (g_ptr_array_find(open->pdata[i], best, NULL))
                g_ptr_array_remove_index(open, i);
    }
}

char *lb_fleet_blocker(LbWindow *window, uint32_t test, GPtrArray *chosen)
{
    const GPtrArray *clauses = lb_clauses_of(window, test);
    LB_EACH (const LbClause, clause, clauses) {
        if (lb_clause_requires_sentinel(clause, window->history->config)) {
            g_ptr_array_add(chosen, (void *)clause);
            return g_strdup("switched off by a sentinel in REQUIRES");
        }
    }
    g_autoptr(LbStrings) causes = lb_strings_new();
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    bool certain = true;
    LB_EACH (const LbColumn, column, window->all_columns) {
        LbStatus status = lb_column_status(column, test);
        bool sure = false;
        g_autoptr(GPtrArray) blockers =
            status == LB_UNSUPPORTED ? lb_blockers(window, column, test, &sure) : NULL;
        const char *reason = blockers ? lb_column_reason(window, column, test) : NULL;
        if (blockers && blockers->len) {
            g_ptr_array_add(open, g_steal_pointer(&blockers));
            certain &= sure;
        } else if (status && !lb_status_ran(status) && !lb_column_has_stand_in(column)) {
            const char *unexplained = status == LB_UNSUPPORTED ? "UNSUPPORTED with no reason given"
                                                               : lb_status_name(status);
            lb_strings_add(causes, reason ? reason : unexplained);
        }
    }
    cover(open, clauses, chosen);
    LB_EACH (const LbClause, clause, chosen) {
        g_autofree char *text = lb_clause_text(clause);
        lb_strings_printf(causes, "%s%s", certain || !clause->source ? "" : "perhaps ", text);
    }
    lb_strings_sort(causes);
    return causes->len ? lb_strings_join(causes, "; ", 3)
                       : g_strdup("no lane that executes tests lists it");
}
