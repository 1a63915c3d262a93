#include "audit/fleet/history.h"

#include "audit/fleet/arrange.h"
#include "audit/fleet/latest.h"
#include "core/base/date.h"
#include "core/model/test_name.h"
#include "store/parts.h"
#include "store/trees.h"

LbLane *lb_history_lane(const LbHistory *history, const char *name)
{
    return g_hash_table_lookup(history->lanes_by_name, lb_config_lane_name(history->config, name));
}

static void arrange_lanes(LbHistory *history)
{
    history->lanes =
        lb_arrange_lanes(history->store, history->config, history->builds, history->build);
    LB_EACH (LbLane, lane, history->lanes)
        g_hash_table_insert(history->lanes_by_name, lane->name, lane);
}

static void load_trees(LbHistory *history)
{
    for (size_t i = history->build->position + 1; i-- > 0 && !history->tree_build;)
        if (lb_store_has_trees(history->store, history->builds->pdata[i]))
            history->tree_build = history->builds->pdata[i];
    history->trees =
        history->tree_build ? lb_store_trees(history->store, history->tree_build) : lb_trees_new();
    lb_facts_name_tests(history->store, history->trees);
}

static const LbBuild *find_in(const GPtrArray *builds, const char *name)
{
    LB_EACH (const LbBuild, build, builds)
        if (lb_same(build->name, name) && !build->pruned)
            return build;
    return NULL;
}

static bool choose_build(LbHistory *history, const char *branch, const char *name, GError **error)
{
    const LbBuild *latest = lb_latest_build(history->builds);
    history->build = name ? find_in(history->builds, name) : latest;
    if (history->build)
        return true;
    if (latest)
        return lb_fail(error, "branch '%s' has no build '%s'; its latest is '%s'", branch, name,
                       latest->name);
    if (history->builds->len)
        return lb_fail(error, "every build of branch '%s' has been pruned", branch);
    g_autoptr(LbStrings) branches = lb_store_branches(history->store, NULL);
    g_autofree char *others = lb_strings_join(branches, ", ", 8);
    if (*others)
        return lb_fail(error, "branch '%s' has no builds; there are: %s", branch, others);
    g_set_error_literal(error, LB_ERROR, LB_ERROR_NO_RESULTS, "there are no results to read");
    return false;
}

/* Takes `builds`. */
static LbHistory *new_history(LbStore *store, const LbConfig *config, GPtrArray *builds)
{
    LbHistory *history = g_new0(LbHistory, 1);
    history->store = store;
    history->config = config;
    history->builds = builds;
    history->lanes_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    history->other_builds = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    history->expressions = lb_expr_pool_new();
    history->whole_skips = g_hash_table_new(NULL, NULL);
    history->moveless = lb_table_new(NULL);
    history->signatures = g_hash_table_new(NULL, NULL);
    history->renames = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)lb_renames_free);
    return history;
}

static void index_tests(LbHistory *history)
{
    history->names = lb_store_test_names(history->store);
    history->test_count = history->names->len;
    history->facts = lb_facts_index(history->trees, history->test_count);
}

/* Takes `builds`. */
static LbHistory *load(LbStore *store, const LbConfig *config, GPtrArray *builds,
                       const char *branch, const char *build, GPtrArray *edited_trees,
                       GError **error)
{
    g_autoptr(LbHistory) history = new_history(store, config, builds);
    if (!choose_build(history, branch, build, error))
        return NULL;
    arrange_lanes(history);
    load_trees(history);
    lb_facts_name_tests(store, edited_trees);
    index_tests(history);
    return g_steal_pointer(&history);
}

LbHistory *lb_history_load(LbStore *store, const LbConfig *config, const char *branch,
                           const char *build, GPtrArray *edited_trees, GError **error)
{
    return load(store, config, lb_store_builds_by_target(store, config, branch), branch, build,
                edited_trees, error);
}

LbHistory *lb_history_even_if_missing(LbStore *store, const LbConfig *config, const char *branch,
                                      const char *build, GError **error)
{
    GPtrArray *builds = lb_store_builds_by_target(store, config, branch);
    const LbBuild *last = lb_array_at(builds, (size_t)builds->len - 1);
    int64_t date;
    if (!lb_date_of_name(build, &date))
        date = MAX(lb_date_now(), last ? last->date : 0);
    bool is_stored = false;
    LB_EACH (const LbBuild, stored, builds)
        is_stored |= lb_same(stored->name, build);
    if (last && !is_stored && date >= last->date)
        lb_builds_append_empty(builds, build, date);
    return load(store, config, builds, branch, build, NULL, error);
}

LbHistory *lb_history_before(const LbHistory *history)
{
    if (!history->build->position)
        return NULL;
    LbHistory *earlier =
        new_history(history->store, history->config, g_ptr_array_ref(history->builds));
    earlier->build = history->builds->pdata[history->build->position - 1];
    arrange_lanes(earlier);
    if (history->tree_build == history->build) {
        load_trees(earlier);
    } else {
        earlier->trees = g_ptr_array_ref(history->trees);
        earlier->tree_build = history->tree_build;
    }
    index_tests(earlier);
    return earlier;
}

LbHistory *lb_history_at_fork(const LbHistory *history, const char *branch)
{
    g_autoptr(LbHistory) other =
        new_history(history->store, history->config,
                    lb_store_builds_by_target(history->store, history->config, branch));
    other->build = lb_build_at_date(other->builds, ((LbBuild *)history->builds->pdata[0])->date);
    if (!other->build)
        return NULL;
    arrange_lanes(other);
    load_trees(other);
    index_tests(other);
    return g_steal_pointer(&other);
}

void lb_history_free(LbHistory *history)
{
    if (!history)
        return;
    g_hash_table_unref(history->lanes_by_name);
    g_clear_pointer(&history->lanes, g_ptr_array_unref);
    g_ptr_array_unref(history->builds);
    g_ptr_array_unref(history->other_builds);
    g_hash_table_unref(history->expressions);
    g_hash_table_unref(history->whole_skips);
    g_hash_table_unref(history->signatures);
    g_hash_table_unref(history->renames);
    g_hash_table_unref(history->moveless);
    g_clear_pointer(&history->trees, g_ptr_array_unref);
    g_free(history->facts);
    g_free(history);
}

const LbBuild *lb_history_find_build(LbHistory *history, const char *name, GError **error)
{
    const LbBuild *found = find_in(history->builds, name);
    g_autoptr(LbStrings) branches = found ? NULL : lb_store_branches(history->store, NULL);
    LB_EACH (const char, branch, branches) {
        GPtrArray *builds = lb_store_builds_by_target(history->store, history->config, branch);
        g_ptr_array_add(history->other_builds, builds);
        const char *qualified = lb_text_after(lb_text_after(name, branch), ":");
        const LbBuild *build = find_in(builds, qualified ? qualified : name);
        if (build && found) {
            lb_fail(error, "several branches have a build '%s'; write it as '%s:%s'", name,
                    build->branch, name);
            return NULL;
        }
        found = build ? build : found;
    }
    if (!found)
        lb_fail(error, "no branch has a build '%s'; 'litboard runs' lists them", name);
    return found;
}

void lb_history_sort_tests(const LbHistory *history, GArray *tests)
{
    lb_array_sort(tests, lb_compare_tests, (void *)history->names);
}

void *lb_history_find_test(const LbHistory *history, const GArray *sorted, uint32_t test)
{
    size_t size = g_array_get_element_size((GArray *)sorted);
    for (size_t low = 0, high = sorted->len; low < high;) {
        size_t middle = (low + high) / 2;
        int order = lb_compare_tests(&test, sorted->data + middle * size, (void *)history->names);
        if (!order)
            return sorted->data + middle * size;
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const LbTree *lb_history_tree_of(const LbHistory *history, uint32_t test)
{
    if (history->facts[test].tree)
        return history->facts[test].tree;
    g_autofree char *suite = lb_name_suite(lb_history_name(history, test));
    LB_EACH (const LbTree, tree, history->trees)
        if (lb_same(tree->suite, suite))
            return tree;
    return NULL;
}
