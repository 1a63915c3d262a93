#include "audit/answers/why_onset.h"

#include "audit/fleet/past_trees.h"
#include "core/config/addresses.h"
#include "core/model/test_name.h"

static void free_commit(void *data)
{
    LbSuspectCommit *commit = data;
    g_free(commit->hash);
    g_free(commit->author);
    g_free(commit->subject);
    g_free(commit->url);
    g_free(commit);
}

static void free_range(void *data)
{
    LbCommitRange *range = data;
    g_free(range->url);
    g_clear_pointer(&range->commits, g_ptr_array_unref);
    g_free(range);
}

static char *folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return g_strndup(path, slash ? (size_t)(slash + 1 - path) : 0);
}

static LbTouch touch_of_file(const LbTree *tree, const LbTreeTest *test, const char *file)
{
    if (lb_same(file, test->path) || lb_strings_have(test->includes, file))
        return LB_TOUCHES_TEST;
    if (lb_tree_find(tree, file))
        return LB_TOUCHES_OTHER;
    g_autofree char *home = folder_of(test->path);
    g_autofree char *folder = folder_of(file);
    bool configures = lb_text_after(file + strlen(folder), "lit.") && lb_text_after(home, folder);
    bool is_beside = lb_same(folder, home) || lb_text_after(lb_text_after(folder, home), "Inputs/");
    return configures || is_beside ? LB_TOUCHES_SUPPORT : LB_TOUCHES_OTHER;
}

static const LbTreeTest *test_in(const LbTree *tree, const LbStrings *names)
{
    LB_EACH (const char, name, names)
        if (lb_tree_find(tree, lb_name_path(name)))
            return lb_tree_find(tree, lb_name_path(name));
    return NULL;
}

static LbTouch touch_of(const LbTree *tree, const LbStrings *names, const LbCommit *commit)
{
    const LbTreeTest *test = test_in(tree, names);
    LbTouch closest = LB_TOUCHES_OTHER;
    LB_EACH (const char, file, test ? commit->files : NULL) {
        LB_EACH (const char, name, names)
            if (lb_same(file, lb_name_path(name)))
                return LB_TOUCHES_TEST;
        LbTouch touch = touch_of_file(tree, test, file);
        closest = MIN(closest, touch);
    }
    return closest;
}

static gboolean is_commit(const void *commit, const void *hash)
{
    return lb_commits_agree(((const LbCommit *)commit)->hash, hash);
}

static int compare_touches(const void *a, const void *b)
{
    return LB_ORDER((*(LbSuspectCommit *const *)a)->touch, (*(LbSuspectCommit *const *)b)->touch);
}

static GPtrArray *commits_in(const LbTree *tree, const LbRange *range, const LbStrings *names,
                             const LbConfig *config)
{
    guint newest, before;
    if (!g_ptr_array_find_with_equal_func(tree->commits, range->to, is_commit, &newest) ||
        !g_ptr_array_find_with_equal_func(tree->commits, range->from, is_commit, &before) ||
        before < newest)
        return NULL;
    GPtrArray *commits = g_ptr_array_new_with_free_func(free_commit);
    for (guint i = newest; i < before; i++) {
        const LbCommit *commit = tree->commits->pdata[i];
        LbSuspectCommit suspect = {
            g_strdup(commit->hash), g_strdup(commit->author), g_strdup(commit->subject),
            lb_commit_url(config, range->repository, commit->hash), touch_of(tree, names, commit)};
        g_ptr_array_add(commits, g_memdup2(&suspect, sizeof suspect));
    }
    g_ptr_array_sort(commits, compare_touches);
    return commits;
}

/* Those that have the test come first, since only they know which commits touched it. */
static void add_trees(GPtrArray *all, const GPtrArray *trees, const LbStrings *names)
{
    LB_EACH (LbTree, tree, trees)
        g_ptr_array_insert(all, test_in(tree, names) ? 0 : -1, tree);
}

static LbCommitRange *trace_range(const LbRange *range, const GPtrArray *trees,
                                  const LbStrings *names, const LbConfig *config)
{
    LbCommitRange *traced = g_new0(LbCommitRange, 1);
    traced->range = range;
    if (!range->to)
        return traced;
    if (!range->from || lb_commits_agree(range->from, range->to))
        traced->url = lb_commit_url(config, range->repository, range->to);
    else
        traced->url = lb_compare_url(config, range->repository, range->from, range->to);
    LB_EACH (const LbTree, tree, range->from ? trees : NULL)
        if (!traced->commits)
            traced->commits = commits_in(tree, range, names, config);
    return traced;
}

LbOnset *lb_onset_new(const LbHistory *history, const LbRun *good, const LbRun *bad,
                      const LbStrings *names)
{
    LbOnset *onset = g_new(LbOnset, 1);
    *onset = (LbOnset){lb_environment_change(history->store, good ? good : bad, bad),
                       g_ptr_array_new_with_free_func(free_range), g_strdup(bad->url)};
    /* The latest trees may no longer reach back so far, and those of that day may be shallow. */
    g_autoptr(GPtrArray) trees_then =
        onset->change->ranges->len ? lb_history_trees_after(history, bad->build) : NULL;
    g_autoptr(GPtrArray) trees = g_ptr_array_new();
    add_trees(trees, history->trees, names);
    add_trees(trees, trees_then, names);
    LB_EACH (LbRange, range, onset->change->ranges) {
        if (!good)
            g_clear_pointer(&range->from, g_free);
        g_ptr_array_add(onset->ranges, trace_range(range, trees, names, history->config));
    }
    return onset;
}

void lb_onset_free(LbOnset *onset)
{
    g_ptr_array_unref(onset->ranges);
    lb_environment_change_free(onset->change);
    g_free(onset->job);
    g_free(onset);
}
