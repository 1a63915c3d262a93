#include "audit/fleet/renames.h"

#include "core/model/test_name.h"

/* A path that was used again and again could otherwise lead through the whole history. */
enum { MOST_LATER_PATHS = 64 };

struct LbRenames {
    GHashTable *by_old_path; /* LbStrings, newest first */
    GPtrArray *listings;     /* for each tree with its whole history, a bool by test id */
};

static void add_rename(LbRenames *renames, const LbRename *rename)
{
    LbStrings *paths = lb_array_named(renames->by_old_path, rename->from, g_free);
    if (paths->len < MOST_LATER_PATHS)
        lb_strings_add_once(paths, rename->to);
}

static bool *listing_of(const LbTree *tree, const GPtrArray *names)
{
    bool *listed = g_new0(bool, names->len);
    for (uint32_t test = 1; test < names->len; test++)
        listed[test] = lb_tree_find(tree, lb_name_path(names->pdata[test])) != NULL;
    return listed;
}

LbRenames *lb_renames_new(const GPtrArray *trees, const GPtrArray *names)
{
    LbRenames *renames = g_new(LbRenames, 1);
    *renames = (LbRenames){lb_table_new((GDestroyNotify)g_ptr_array_unref),
                           g_ptr_array_new_with_free_func(g_free)};
    LB_EACH (const LbTree, tree, trees) {
        LB_EACH (const LbRename, rename, tree->renames)
            add_rename(renames, rename);
        if (tree->git_history == LB_GIT_COMPLETE)
            g_ptr_array_add(renames->listings, listing_of(tree, names));
    }
    return renames;
}

void lb_renames_free(LbRenames *renames)
{
    g_hash_table_unref(renames->by_old_path);
    g_ptr_array_unref(renames->listings);
    g_free(renames);
}

GPtrArray *lb_later_paths(const LbRenames *renames, const char *path)
{
    GPtrArray *paths = g_ptr_array_new();
    for (size_t next = 0; path; path = lb_array_at(paths, next++))
        LB_EACH (char, later, g_hash_table_lookup(renames->by_old_path, path))
            if (paths->len < MOST_LATER_PATHS &&
                !g_ptr_array_find_with_equal_func(paths, later, g_str_equal, NULL))
                g_ptr_array_add(paths, later);
    return paths;
}

bool lb_renames_cover(const LbRenames *renames, uint32_t present, uint32_t absent)
{
    LB_EACH (const bool, listed, renames->listings)
        if (listed[present] && !listed[absent])
            return true;
    return false;
}
