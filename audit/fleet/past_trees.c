#include "audit/fleet/past_trees.h"

#include "store/trees.h"

static const LbBuild *first_with_trees(const LbHistory *history, const LbBuild *from)
{
    for (size_t i = from->position; history->tree_build && i < history->tree_build->position; i++)
        if (lb_store_has_trees(history->store, history->builds->pdata[i]))
            return history->builds->pdata[i];
    return history->tree_build;
}

GPtrArray *lb_history_trees_after(const LbHistory *history, const LbBuild *build)
{
    const LbBuild *source = first_with_trees(history, build);
    return source == history->tree_build ? g_ptr_array_ref(history->trees)
                                         : lb_store_trees(history->store, source);
}

const LbRenames *lb_history_renames(const LbHistory *history, const LbBuild *build)
{
    const LbBuild *source = first_with_trees(history, build);
    if (!g_hash_table_contains(history->renames, source)) {
        g_autoptr(GPtrArray) trees = lb_history_trees_after(history, build);
        g_hash_table_insert(history->renames, (void *)source,
                            lb_renames_new(trees, history->names));
    }
    return g_hash_table_lookup(history->renames, source);
}
