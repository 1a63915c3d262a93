#include "audit/features/smallest_change.h"

#include "audit/features/blockers.h"
#include "audit/features/skip_needs.h"
#include "audit/features/vocabulary.h"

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

static void add_removal(LbStrings *steps, const LbWindow *window, const LbColumn *column,
                        uint32_t test, const LbClause *clause)
{
    static const char *const verbs[] = {[LB_DIRECTIVE_REQUIRES] = "remove",
                                        [LB_DIRECTIVE_UNSUPPORTED] = "narrow or remove",
                                        [LB_DIRECTIVE_FOLDER_GATE] = "change where",
                                        [LB_DIRECTIVE_DRIVER] = "a driver that meets",
                                        [LB_DIRECTIVE_XFAIL] = "narrow or remove",
                                        [LB_DIRECTIVE_RUN_CONDITION] = "change"};
    g_autofree char *words = lb_blocker_text(window, column, test, clause);
    if (clause->source)
        lb_strings_printf(steps, "%s %s (line %d)", verbs[clause->kind], words,
                          clause->source->line);
    else
        lb_strings_printf(steps, "%s %s", verbs[clause->kind], words);
}

/* No lane should be given a feature that is only a misspelling. */
static bool add_corrections(LbStrings *steps, const LbWindow *window, const LbClause *clause)
{
    guint before = steps->len;
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    lb_expr_collect_atoms(clause->expr, atoms);
    LB_EACH (const LbExpr, atom, atoms) {
        const char *meant;
        if (lb_vocabulary_judge_atom(window->vocabulary, atom, &meant) == LB_NAME_MISSPELT)
            lb_strings_printf(steps, "correct %s to %s", atom->name, meant);
    }
    return steps->len > before;
}

char *lb_smallest_change(LbWindow *window, const LbColumn *column, uint32_t test)
{
    bool certain;
    g_autoptr(GPtrArray) blockers = lb_blockers(window, column, test, &certain);
    g_autoptr(GPtrArray) requirements = g_ptr_array_new();
    g_autoptr(LbStrings) steps = lb_strings_new();
    LB_EACH (const LbClause, clause, certain ? blockers : NULL) {
        bool is_requirement = clause->kind == LB_DIRECTIVE_REQUIRES && clause->expr;
        if (is_requirement && add_corrections(steps, window, clause))
            continue;
        if (is_requirement && !lb_clause_requires_sentinel(clause, window->history->config))
            g_ptr_array_add(requirements, (void *)clause);
        else
            add_removal(steps, window, column, test, clause);
    }
    g_autoptr(GPtrArray) lacks = certain ? NULL : lb_skip_lacks(window, column, test);
    g_autofree char *features = lacks ? lb_strings_join(lacks, " and ", 0)
                                      : features_to_add(window, column, test, requirements);
    if (features)
        g_ptr_array_insert(steps, 0, g_strdup_printf("give the lane %s", features));
    LB_EACH (const LbClause, clause, features ? NULL : requirements)
        add_removal(steps, window, column, test, clause);
    return steps->len ? lb_strings_join(steps, ", and ", 0) : NULL;
}
