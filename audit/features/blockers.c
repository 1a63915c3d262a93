#include "audit/features/blockers.h"
#include "audit/features/driver.h"
#include "audit/features/skip_needs.h"
#include "audit/features/vocabulary.h"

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
    const GPtrArray *named = lb_clauses_of_reason(window, column->details[test].reason);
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

/* With what the lane's driver has, for a minimum. */
static char *blocker_text(const LbWindow *window, const LbColumn *column, uint32_t test,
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
        g_autofree char *words = blocker_text(window, column, test, clause);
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

static void add_removal(LbStrings *steps, const LbWindow *window, const LbColumn *column,
                        uint32_t test, const LbClause *clause)
{
    static const char *const verbs[] = {[LB_DIRECTIVE_REQUIRES] = "remove",
                                        [LB_DIRECTIVE_UNSUPPORTED] = "narrow or remove",
                                        [LB_DIRECTIVE_FOLDER_GATE] = "change where",
                                        [LB_DIRECTIVE_DRIVER] = "a driver that meets",
                                        [LB_DIRECTIVE_XFAIL] = "narrow or remove",
                                        [LB_DIRECTIVE_RUN_CONDITION] = "change"};
    g_autofree char *words = blocker_text(window, column, test, clause);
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
        if (!atom->pattern &&
            lb_vocabulary_judge(window->vocabulary, atom->name, &meant) == LB_NAME_MISSPELT)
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
        if (clause->kind == LB_DIRECTIVE_REQUIRES && clause->expr &&
            add_corrections(steps, window, clause))
            continue;
        if (clause->kind == LB_DIRECTIVE_REQUIRES && clause->expr &&
            !lb_clause_has_sentinel(clause, window->history->config))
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
