#include "audit/features/blockers.h"

#include "audit/features/driver.h"

static LbTruth blocks_somewhere(LbWindow *window, const LbColumn *column, uint32_t test,
                                const LbClause *clause)
{
    LbTruth any = LB_FALSE;
    for (size_t i = 0; i < lb_probe_count(column); i++) {
        LbProbe probe = lb_probe_for(window, column, i, test);
        any = MAX(any, lb_probe_blocks(&probe, clause));
        any =
            MAX(any, lb_xfail_drops(&probe, column->devices, lb_clauses_of(window, test), clause));
    }
    return any;
}

GPtrArray *lb_blockers(LbWindow *window, const LbColumn *column, uint32_t test, bool *certain)
{
    GPtrArray *blockers = g_ptr_array_new();
    const GPtrArray *clauses = lb_clauses_of(window, test);
    const GPtrArray *named = lb_clauses_of_reason(window, column->details[test].reason);
    bool folder_is_off = lb_same(lb_column_reason(window, column, test), "Test is unsupported");
    LB_EACH (const LbClause, clause, named)
        if (clause->proven && !lb_clause_among(clauses, clause))
            g_ptr_array_add(blockers, (void *)clause);
    LB_EACH (const LbClause, clause, clauses) {
        const LbClause *reported = lb_clause_among(named, clause);
        if ((reported && reported->proven) ||
            ((!folder_is_off || clause->kind == LB_DIRECTIVE_FOLDER_GATE) &&
             blocks_somewhere(window, column, test, clause) == LB_TRUE))
            g_ptr_array_add(blockers, (void *)clause);
    }
    *certain = blockers->len > 0;
    LB_EACH (const LbClause, clause, *certain ? NULL : clauses)
        if ((!folder_is_off || clause->kind == LB_DIRECTIVE_FOLDER_GATE) &&
            (clause->source || lb_clause_among(named, clause)) &&
            blocks_somewhere(window, column, test, clause) == LB_UNKNOWN)
            g_ptr_array_add(blockers, (void *)clause);
    return blockers;
}

char *lb_blocker_text(const LbWindow *window, const LbColumn *column, uint32_t test,
                      const LbClause *clause)
{
    g_autofree char *words = lb_clause_text(clause);
    if (clause->kind == LB_DIRECTIVE_XFAIL)
        return g_strconcat(words, " (which leaves out a device where several remain)", NULL);
    for (size_t i = 0; clause->kind == LB_DIRECTIVE_DRIVER && i < column->devices->len; i++) {
        LbProbe probe = lb_probe_for(window, column, i, test);
        if (lb_probe_blocks(&probe, clause) != LB_TRUE)
            continue;
        g_autofree char *shortfall =
            lb_driver_shortfall(probe.config, probe.device, clause->directive, clause->text);
        return g_strdup_printf("%s (%s)", words, shortfall);
    }
    return g_steal_pointer(&words);
}

char *lb_blockers_text(LbWindow *window, const LbColumn *column, uint32_t test)
{
    bool certain;
    g_autoptr(GPtrArray) blockers = lb_blockers(window, column, test, &certain);
    if (!blockers->len)
        return g_strdup(lb_column_reason(window, column, test));
    GString *text = g_string_new(NULL);
    LB_EACH (const LbClause, clause, blockers) {
        g_autofree char *words = lb_blocker_text(window, column, test, clause);
        if (text->len)
            g_string_append(text, "; ");
        else if (!certain && clause->source)
            g_string_append(text, "perhaps ");
        g_string_append(text, words);
    }
    return g_string_free(text, false);
}

const char *lb_disagreement(LbWindow *window, const LbColumn *column, uint32_t test)
{
    if (!window->history->facts[test].test)
        return NULL;
    LbTruth predicted = lb_column_runs(window, column, test);
    if (lb_cell_unsupported(column->cells[test]) && predicted == LB_TRUE)
        return "lit skipped it, though its directives and the lane's features would let it run";
    if (lb_column_executed(column, test) && predicted == LB_FALSE)
        return "lit ran it, though its directives and the lane's features say that it would be "
               "skipped";
    return NULL;
}
