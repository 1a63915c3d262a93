#include "audit/features/blockers.h"
#include "audit/features/skip_needs.h"

static LbTruth blocks_somewhere(const LbWindow *window, const LbColumn *column, uint32_t test,
                                const LbClause *clause)
{
    LbTruth any = LB_FALSE;
    for (size_t i = 0; i < lb_probe_count(column); i++) {
        LbProbe probe = lb_probe_for(window, column, i, test);
        any = MAX(any, lb_probe_blocks(&probe, clause));
    }
    return any;
}

static const LbClause *find_same(const GPtrArray *clauses, const LbClause *wanted)
{
    LB_EACH (const LbClause, clause, clauses)
        if (clause->kind == wanted->kind && clause->text == wanted->text)
            return clause;
    return NULL;
}

GPtrArray *lb_blockers(LbWindow *window, const LbColumn *column, uint32_t test, bool *certain)
{
    GPtrArray *blockers = g_ptr_array_new();
    const GPtrArray *clauses = lb_clauses_of(window, test);
    const GPtrArray *named = lb_clauses_of_reason(window, column->rows[test].reason);
    bool folder_is_off = lb_same(lb_column_reason(window, column, test), "Test is unsupported");
    LB_EACH (const LbClause, clause, named)
        if (clause->proven && !find_same(clauses, clause))
            g_ptr_array_add(blockers, (void *)clause);
    LB_EACH (const LbClause, clause, clauses) {
        const LbClause *reported = find_same(named, clause);
        if ((reported && reported->proven) ||
            ((!folder_is_off || clause->kind == LB_DIRECTIVE_FOLDER_GATE) &&
             blocks_somewhere(window, column, test, clause) == LB_TRUE))
            g_ptr_array_add(blockers, (void *)clause);
    }
    *certain = blockers->len > 0;
    LB_EACH (const LbClause, clause, *certain ? NULL : clauses)
        if ((!folder_is_off || clause->kind == LB_DIRECTIVE_FOLDER_GATE) &&
            (clause->source || find_same(named, clause)) &&
            blocks_somewhere(window, column, test, clause) == LB_UNKNOWN)
            g_ptr_array_add(blockers, (void *)clause);
    return blockers;
}

char *lb_blockers_text(LbWindow *window, const LbColumn *column, uint32_t test)
{
    bool certain;
    g_autoptr(GPtrArray) blockers = lb_blockers(window, column, test, &certain);
    if (!blockers->len)
        return g_strdup(lb_column_reason(window, column, test));
    GString *text = g_string_new(NULL);
    LB_EACH (const LbClause, clause, blockers) {
        g_autofree char *words = lb_clause_text(clause);
        if (text->len)
            g_string_append(text, "; ");
        else if (!certain && clause->source)
            g_string_append(text, "perhaps ");
        g_string_append(text, words);
    }
    return g_string_free(text, false);
}

enum { MOST_ADDED = 3, MOST_CANDIDATES = 12 };

/* Tries each way to fill `added` from `depth` up to `size` features. */
static bool try_additions(LbProbe probe, const GPtrArray *devices, const GPtrArray *requirements,
                          const GPtrArray *atoms, const char **added, size_t depth, size_t size,
                          size_t from)
{
    if (depth == size) {
        probe.added = added;
        return lb_predict(probe, devices, requirements) != LB_FALSE;
    }
    for (size_t i = from; i < MIN(atoms->len, MOST_CANDIDATES); i++) {
        added[depth] = ((LbExpr *)atoms->pdata[i])->name;
        if (try_additions(probe, devices, requirements, atoms, added, depth + 1, size, i + 1))
            return true;
    }
    return false;
}

static char *features_to_add(const LbWindow *window, const LbColumn *column, uint32_t test,
                             const GPtrArray *requirements)
{
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    LB_EACH (const LbClause, clause, requirements)
        lb_expr_collect_atoms(clause->expr, atoms);
    for (size_t size = 1; size <= MOST_ADDED; size++) {
        const char *added[MOST_ADDED + 1] = {0};
        if (try_additions(lb_probe_for(window, column, 0, test), column->devices, requirements,
                          atoms, added, 0, size, 0))
            return g_strjoinv(" and ", (char **)added);
    }
    return NULL;
}

static void add_removal(LbStrings *steps, const LbClause *clause)
{
    g_autoptr(GString) step = g_string_new(
        clause->kind == LB_DIRECTIVE_DRIVER ? "a driver that meets " : "change where ");
    if (clause->kind < LB_DIRECTIVE_FOLDER_GATE)
        g_string_assign(step,
                        clause->kind == LB_DIRECTIVE_REQUIRES ? "remove " : "narrow or remove ");
    g_autofree char *words = lb_clause_text(clause);
    g_string_append(step, words);
    if (clause->source)
        g_string_append_printf(step, " (line %d)", clause->source->line);
    lb_strings_add(steps, step->str);
}

char *lb_smallest_change(LbWindow *window, const LbColumn *column, uint32_t test)
{
    bool certain;
    g_autoptr(GPtrArray) blockers = lb_blockers(window, column, test, &certain);
    g_autoptr(GPtrArray) requirements = g_ptr_array_new();
    g_autoptr(LbStrings) steps = lb_strings_new();
    LB_EACH (const LbClause, clause, certain ? blockers : NULL) {
        if (clause->kind == LB_DIRECTIVE_REQUIRES && clause->expr &&
            !lb_clause_has_sentinel(clause, window->history->config))
            g_ptr_array_add(requirements, (void *)clause);
        else
            add_removal(steps, clause);
    }
    g_autoptr(GPtrArray) lacks = certain ? NULL : lb_skip_lacks(window, column, test);
    g_autofree char *features = lacks ? lb_strings_join(lacks, " and ", 0)
                                      : features_to_add(window, column, test, requirements);
    if (features)
        g_ptr_array_insert(steps, 0, g_strdup_printf("give the lane %s", features));
    LB_EACH (const LbClause, clause, features ? NULL : requirements)
        add_removal(steps, clause);
    return steps->len ? lb_strings_join(steps, ", and ", 0) : NULL;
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
