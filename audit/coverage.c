#include "audit/coverage.h"

#include "audit/track.h"
#include "core/solve.h"
#include "core/test_name.h"

static void add_conditions(LbWindow *window, GArray *conditions, uint32_t test)
{
    LB_EACH (const LbClause, clause, lb_clauses_of(window, test))
        if (clause->kind <= LB_CLAUSE_UNSUPPORTED && !clause->uncertain)
            lb_conditions_add(conditions, clause->expr, clause->kind == LB_CLAUSE_REQUIRES);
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
    const json_t *twins = json_object_get(json_object_get(history->facts[test].tree, "included_by"),
                                          lb_name_path(lb_history_name(history, test)));
    json_auto_t *related = twins ? json_copy((json_t *)twins) : json_array();
    json_array_extend(related, json_object_get(history->facts[test].test, "includes"));
    LB_EACH_JSON (path, related) {
        uint32_t twin = (uint32_t)lb_json_int(
            json_object_get(json_object_get(history->facts[test].tree, "tests"),
                            json_string_value(path)),
            "id");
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
        if (lb_column_executed(column, test) ||
            (!column->cells[test] && lb_column_runs(window, column, test) != LB_FALSE))
            return false;
    LB_EACH (const LbColumn, column, window->columns) {
        bool has_stand_in = lb_lane_sound_before(column->lane, column->entry->position) != NULL;
        bool open = column->entry->fault || !lb_run_shows_skip(column->run, column->cells[test]);
        if (!column->entry->sound && !has_stand_in && open &&
            lb_column_runs(window, column, test) != LB_FALSE)
            return false;
    }
    return !twin_ran(window, test);
}

static char *common_blocker(LbWindow *window, uint32_t test)
{
    LB_EACH (const LbClause, clause, lb_clauses_of(window, test)) {
        bool everywhere = clause->kind <= LB_CLAUSE_UNSUPPORTED, anywhere = false;
        LB_EACH (const LbColumn, column, everywhere ? window->columns : NULL) {
            bool certain;
            g_autoptr(GPtrArray) blockers = column->cells[test] == LB_UNSUPPORTED
                                                ? lb_blockers(window, column, test, &certain)
                                                : NULL;
            everywhere &= !blockers || g_ptr_array_find(blockers, clause, NULL);
            anywhere |= blockers != NULL;
        }
        if (everywhere && anywhere)
            return g_strdup_printf("%s: %s", clause->directive, clause->text);
    }
    return NULL;
}

char *lb_fleet_blocker(LbWindow *window, uint32_t test)
{
    LB_EACH (const LbClause, clause, lb_clauses_of(window, test))
        if (clause->kind == LB_CLAUSE_REQUIRES &&
            lb_clause_has_sentinel(clause, window->history->config))
            return g_strdup("switched off by a sentinel in REQUIRES");
    char *common = common_blocker(window, test);
    if (common)
        return common;
    json_auto_t *causes = json_array();
    LB_EACH (const LbColumn, column, window->columns) {
        LbStatus status = lb_column_status(column, test);
        g_autofree char *text =
            status == LB_UNSUPPORTED ? lb_blockers_text(window, column, test) : NULL;
        if (status && !lb_status_ran(status))
            lb_json_add_text(causes, text                       ? text
                                     : status == LB_UNSUPPORTED ? "UNSUPPORTED with no reason given"
                                                                : lb_status_name(status));
    }
    lb_json_sort_texts(causes);
    return json_array_size(causes) ? lb_json_join(causes, "; or ", 3)
                                   : g_strdup("no lane that executes tests lists it");
}
