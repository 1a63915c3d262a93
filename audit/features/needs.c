#include "audit/features/needs.h"

#include "core/expr/solve.h"
#include "core/model/test_name.h"

GPtrArray *lb_required_features(const LbConfig *config, const LbExpr *expr)
{
    GPtrArray *names = lb_needed_features(expr);
    for (guint i = names->len; i-- > 0;)
        if (lb_convention_finds(config, "sentinel", names->pdata[i]))
            g_ptr_array_remove_index(names, i);
    return names;
}

static GArray *list_of(GHashTable *needs, const char *feature)
{
    if (!g_hash_table_contains(needs, feature))
        g_hash_table_insert(needs, g_strdup(feature), g_array_new(false, false, sizeof(LbNeed)));
    return g_hash_table_lookup(needs, feature);
}

static void add_need(GArray *list, LbNeed need)
{
    LbNeed *last = list->len ? &g_array_index(list, LbNeed, list->len - 1) : NULL;
    if (last && last->test == need.test)
        last->kind = MAX(last->kind, need.kind);
    else
        g_array_append_val(list, need);
}

static void add_declared(GHashTable *needs, const LbConfig *config, const GArray *tests,
                         const LbFacts *facts, const GPtrArray *const *clauses)
{
    g_autoptr(GHashTable) by_expr =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    LB_EACH_TEST (test, tests) {
        LB_EACH (const LbClause, clause, clauses[test]) {
            if (clause->kind != LB_DIRECTIVE_REQUIRES || !clause->expr || clause->uncertain)
                continue;
            if (!g_hash_table_contains(by_expr, clause->expr))
                g_hash_table_insert(by_expr, (void *)clause->expr,
                                    lb_required_features(config, clause->expr));
            LB_EACH (const char, name, g_hash_table_lookup(by_expr, clause->expr))
                add_need(list_of(needs, name), (LbNeed){test, LB_NEED_REQUIRES});
        }
        LB_EACH (const LbGuard, guard, lb_guards_of(facts[test].test))
            add_need(list_of(needs, guard->feature), (LbNeed){test, LB_NEED_GUARD});
    }
}

char *lb_configured_feature(GHashTable *needs, const LbConfig *config, const LbSection *section)
{
    g_autofree char *prefixed =
        g_strconcat(lb_convention(config, "aspect-prefix"), section->name, NULL);
    bool is_short =
        !g_hash_table_contains(needs, section->name) && g_hash_table_contains(needs, prefixed);
    return g_strdup(is_short ? prefixed : section->name);
}

static void add_configured(GHashTable *needs, const LbHistory *history, const GArray *tests,
                           const LbSection *section)
{
    g_autofree char *feature = lb_configured_feature(needs, history->config, section);
    g_auto(GStrv) globs = lb_setting_list(section, "tests");
    GArray *list = list_of(needs, feature);
    g_autoptr(GArray) earlier = g_array_copy(list);
    g_array_set_size(list, 0);
    size_t next = 0;
    LB_EACH_TEST (test, tests) {
        if (next < earlier->len && g_array_index(earlier, LbNeed, next).test == test)
            add_need(list, g_array_index(earlier, LbNeed, next++));
        if (lb_name_matches(lb_history_name(history, test), globs))
            add_need(list, (LbNeed){test, LB_NEED_CONFIG});
    }
}

GHashTable *lb_needs(const LbWindow *window, const GArray *tests, const LbFacts *facts,
                     const GPtrArray *const *clauses)
{
    const LbHistory *history = window->history;
    GHashTable *needs = lb_table_new((GDestroyNotify)g_array_unref);
    add_declared(needs, history->config, tests, facts, clauses);
    LB_EACH (const LbColumn, column, window->columns) {
        LB_EACH (const LbDevice, device, column->devices) {
            g_autoptr(GPtrArray) names = lb_sorted_keys(device->features);
            LB_EACH (const char, name, names)
                list_of(needs, name);
        }
    }
    g_autoptr(GPtrArray) sections = lb_config_sections(history->config, "feature");
    LB_EACH (const LbSection, section, sections)
        add_configured(needs, history, tests, section);
    return needs;
}
