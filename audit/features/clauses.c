#include "audit/features/clauses.h"

#include "core/model/skip_reason.h"

struct LbClauseIndex {
    GPtrArray **by_test;
    GHashTable *by_reason;
    GPtrArray *lists; /* owns them all */
};

LbClauseIndex *lb_clause_index_new(const LbHistory *history)
{
    LbClauseIndex *index = g_new(LbClauseIndex, 1);
    *index = (LbClauseIndex){g_new0(GPtrArray *, history->test_count), g_hash_table_new(NULL, NULL),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    return index;
}

void lb_clause_index_free(LbClauseIndex *index)
{
    g_free(index->by_test);
    g_hash_table_unref(index->by_reason);
    g_ptr_array_unref(index->lists);
    g_free(index);
}

static GPtrArray *new_list(LbWindow *window, GDestroyNotify free_clause)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(free_clause);
    g_ptr_array_add(window->clauses->lists, list);
    return list;
}

static void add_clause(GHashTable *expressions, GPtrArray *list, LbClause clause)
{
    void *pooled_text = NULL;
    const LbExpr *expr = lb_expr_pool_get(expressions, clause.text);
    g_hash_table_lookup_extended(expressions, clause.text, &pooled_text, NULL);
    clause.text = pooled_text;
    clause.expr = clause.kind == LB_DIRECTIVE_DRIVER ? NULL : expr;
    g_ptr_array_add(list, g_memdup2(&clause, sizeof clause));
}

const GPtrArray *lb_clauses_of_reason(LbWindow *window, uint32_t reason)
{
    void *list = NULL;
    if (!reason || g_hash_table_lookup_extended(window->clauses->by_reason,
                                                GUINT_TO_POINTER(reason), NULL, &list))
        return list;
    const char *expressions;
    LbSkipKind kind =
        lb_skip_reason_read(lb_store_text(window->history->store, reason), &expressions);
    g_auto(GStrv) items = lb_text_split(expressions, ",");
    list = *items ? new_list(window, g_free) : NULL;
    bool requires = kind != LB_SKIP_UNSUPPORTED;
    LB_EACH_STRING (item, items)
        add_clause(window->history->expressions, list,
                   (LbClause){.kind = requires ? LB_DIRECTIVE_REQUIRES : LB_DIRECTIVE_UNSUPPORTED,
                              .directive = requires ? "REQUIRES" : "UNSUPPORTED",
                              .text = item,
                              .proven = kind != LB_SKIP_NEEDS});
    g_hash_table_insert(window->clauses->by_reason, GUINT_TO_POINTER(reason), list);
    return list;
}

GPtrArray *lb_clauses_new(GHashTable *expressions, const LbTreeTest *test)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    LB_EACH (const LbDirective, directive, test->directives)
        add_clause(expressions, list,
                   (LbClause){.kind = directive->kind,
                              .directive = directive->keyword,
                              .text = directive->expression,
                              .source = directive,
                              .uncertain = directive->uncertain});
    return list;
}

const GPtrArray *lb_clauses_of_facts(LbWindow *window, const LbTreeTest *test)
{
    GPtrArray *list = lb_clauses_new(window->history->expressions, test);
    g_ptr_array_add(window->clauses->lists, list);
    return list;
}

const LbClause *lb_clause_among(const GPtrArray *clauses, const LbClause *wanted)
{
    LB_EACH (const LbClause, clause, clauses)
        if (clause->kind == wanted->kind && clause->text == wanted->text)
            return clause;
    return NULL;
}

static void add_revealed(LbWindow *window, GPtrArray **list, const LbColumn *column, uint32_t test)
{
    if (!lb_cell_unsupported(column->cells[test]))
        return;
    LB_EACH (LbClause, clause, lb_clauses_of_reason(window, column->details[test].reason)) {
        if (!*list)
            *list = new_list(window, NULL);
        if (!lb_clause_among(*list, clause))
            g_ptr_array_add(*list, clause);
    }
}

const GPtrArray *lb_clauses_of(LbWindow *window, uint32_t test)
{
    GPtrArray **list = &window->clauses->by_test[test];
    if (!*list && window->history->facts[test].test)
        *list = (GPtrArray *)lb_clauses_of_facts(window, window->history->facts[test].test);
    if (*list)
        return *list;
    LB_EACH (const LbColumn, column, window->all_columns)
        add_revealed(window, list, column, test);
    return *list;
}

bool lb_is_sentinel(const LbExpr *expr, const LbConfig *config)
{
    return expr->kind == LB_EXPR_ATOM && lb_convention_finds(config, "sentinel", expr->name);
}

/* "!false" asks for none. */
static bool asks_for_sentinel(const LbExpr *expr, const LbConfig *config)
{
    LB_EACH (const LbExpr, operand, expr->kind == LB_EXPR_NOT ? NULL : expr->operands)
        if (asks_for_sentinel(operand, config))
            return true;
    return lb_is_sentinel(expr, config);
}

bool lb_clause_requires_sentinel(const LbClause *clause, const LbConfig *config)
{
    return clause->kind == LB_DIRECTIVE_REQUIRES && clause->expr &&
           asks_for_sentinel(clause->expr, config);
}

char *lb_clause_text(const LbClause *clause)
{
    enum { LONGEST = 1000 };
    g_autofree char *text = lb_text_shorten(clause->text, LONGEST);
    if (clause->kind != LB_DIRECTIVE_FOLDER_GATE)
        return g_strdup_printf("%s%s %s", clause->directive,
                               clause->kind == LB_DIRECTIVE_RUN_CONDITION ? "" : ":", text);
    const char *file = clause->source->file ? clause->source->file : LB_FOLDER_GATE;
    if (lb_same(text, "true"))
        return g_strdup_printf("%s switches the folder off", file);
    return g_strdup_printf("%s switches the folder off if %s", file, text);
}
