#include "audit/features/needs.h"

#include "audit/fleet/selection.h"
#include "core/expr/solve.h"

GPtrArray *lb_required_features(const LbConfig *config, const LbExpr *expr)
{
    GPtrArray *names = lb_needed_features(expr);
    for (guint i = names->len; i-- > 0;)
        if (lb_convention_finds(config, "sentinel", names->pdata[i]))
            g_ptr_array_remove_index(names, i);
    return names;
}

typedef struct {
    const LbConfig *config;
    GHashTable *by_name, *by_key;
} Table;

static GArray *list_of(const Table *table, const char *feature)
{
    GArray *list = g_hash_table_lookup(table->by_name, feature);
    if (list)
        return list;
    const char *key = lb_feature_key(table->config, feature);
    list = g_hash_table_lookup(table->by_key, key);
    list = list ? g_array_ref(list) : g_array_new(false, false, sizeof(LbNeed));
    g_hash_table_insert(table->by_key, g_strdup(key), list);
    g_hash_table_insert(table->by_name, g_strdup(feature), list);
    return list;
}

static void add_need(GArray *list, LbNeed need)
{
    LbNeed *last = list->len ? &g_array_index(list, LbNeed, list->len - 1) : NULL;
    if (!last || last->test != need.test)
        g_array_append_val(list, need);
    else if (need.kind > last->kind)
        *last = need;
}

static void note_need(const Table *table, uint32_t test, LbNeedKind kind, const char *feature)
{
    add_need(list_of(table, feature), (LbNeed){test, kind, g_intern_string(feature)});
}

/* Aspects without which no RUN line executes its program. */
static void add_conditions(const Table *table, const LbWindow *window, uint32_t test,
                           const LbTreeTest *facts)
{
    const LbExpr *expr = facts && facts->runs_if
                             ? lb_expr_pool_get(window->history->expressions, facts->runs_if)
                             : NULL;
    g_autoptr(GPtrArray) names = expr ? lb_needed_features(expr) : NULL;
    LB_EACH (const char, name, names)
        if (lb_text_after(name, lb_convention(table->config, "aspect-prefix")))
            note_need(table, test, LB_NEED_CONDITION, name);
}

static void add_declared(const Table *table, const LbWindow *window, const GArray *tests,
                         const LbFacts *facts, const GPtrArray *const *clauses)
{
    g_autoptr(GHashTable) by_expr = lb_array_table();
    LB_EACH_TEST (test, tests) {
        LB_EACH (const LbClause, clause, clauses[test]) {
            if (clause->kind != LB_DIRECTIVE_REQUIRES || !clause->expr || clause->uncertain)
                continue;
            if (!g_hash_table_contains(by_expr, clause->expr))
                g_hash_table_insert(by_expr, (void *)clause->expr,
                                    lb_required_features(table->config, clause->expr));
            LB_EACH (const char, name, g_hash_table_lookup(by_expr, clause->expr))
                note_need(table, test, LB_NEED_REQUIRES, name);
        }
        LB_EACH (const LbGuard, guard, lb_guards_of(facts[test].test))
            note_need(table, test, LB_NEED_GUARD, guard->feature);
        add_conditions(table, window, test, facts[test].test);
        LB_EACH (const LbSkipNeed, need, lb_skip_needs_of(window, test))
            note_need(table, test, need->printed ? LB_NEED_PRINTED : LB_NEED_SKIP, need->feature);
    }
}

char *lb_configured_feature(GHashTable *needs, const LbConfig *config, const LbSection *section)
{
    const LbCapabilities *capabilities = lb_config_capabilities(config);
    g_autofree char *prefixed =
        g_strconcat(lb_convention(config, "aspect-prefix"), section->name, NULL);
    if (g_hash_table_contains(needs, section->name))
        return g_strdup(section->name);
    if (g_hash_table_contains(needs, prefixed))
        return g_steal_pointer(&prefixed);
    LB_EACH (const char, spelling, lb_capability_spellings(capabilities, section->name))
        if (g_hash_table_contains(needs, spelling))
            return g_strdup(spelling);
    return g_strdup(section->name);
}

static void add_configured(const Table *table, const LbHistory *history, const GArray *tests,
                           const LbSection *section)
{
    g_autofree char *feature = lb_configured_feature(table->by_name, history->config, section);
    g_auto(GStrv) globs = lb_setting_list(section, "tests");
    GArray *list = list_of(table, feature);
    g_autoptr(GArray) earlier = g_array_copy(list);
    g_array_set_size(list, 0);
    size_t next = 0;
    LB_EACH_TEST (test, tests) {
        if (next < earlier->len && g_array_index(earlier, LbNeed, next).test == test)
            add_need(list, g_array_index(earlier, LbNeed, next++));
        if (lb_history_matches(history, lb_history_name(history, test), NULL, globs))
            note_need(table, test, LB_NEED_CONFIG, feature);
    }
}

GHashTable *lb_needs(const LbWindow *window, const GArray *tests, const LbFacts *facts,
                     const GPtrArray *const *clauses)
{
    const LbHistory *history = window->history;
    g_autoptr(GHashTable) by_key = lb_table_new(NULL);
    Table table = {history->config, lb_table_new((GDestroyNotify)g_array_unref), by_key};
    add_declared(&table, window, tests, facts, clauses);
    LB_EACH (const LbColumn, column, window->columns) {
        LB_EACH (const LbDevice, device, column->devices) {
            g_autoptr(GPtrArray) names = lb_sorted_keys(device->features);
            LB_EACH (const char, name, names)
                list_of(&table, name);
        }
    }
    g_autoptr(GPtrArray) sections = lb_config_sections(history->config, "feature");
    LB_EACH (const LbSection, section, sections)
        add_configured(&table, history, tests, section);
    return table.by_name;
}
