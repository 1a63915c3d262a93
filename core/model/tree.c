#include "core/model/tree.h"

static void free_feature(void *data)
{
    LbLocalFeature *feature = data;
    g_free(feature->name);
    g_free(feature);
}

void lb_guard_free(LbGuard *guard)
{
    g_free(guard->feature);
    g_free(guard->file);
    g_free(guard);
}

static void free_suspect(void *data)
{
    LbSuspect *suspect = data;
    g_free(suspect->word);
    g_free(suspect->text);
    g_free(suspect);
}

static void free_rename(void *data)
{
    LbRename *rename = data;
    g_free(rename->from);
    g_free(rename->to);
    g_free(rename);
}

static void free_commit(void *data)
{
    LbCommit *commit = data;
    g_free(commit->hash);
    g_free(commit->author);
    g_free(commit->subject);
    g_ptr_array_unref(commit->files);
    g_free(commit);
}

static void free_test(void *data)
{
    LbTreeTest *test = data;
    g_clear_pointer(&test->directives, g_ptr_array_unref);
    g_clear_pointer(&test->features, g_ptr_array_unref);
    g_clear_pointer(&test->guards, g_ptr_array_unref);
    g_clear_pointer(&test->suspects, g_ptr_array_unref);
    g_clear_pointer(&test->includes, g_ptr_array_unref);
    g_clear_pointer(&test->included_by, g_ptr_array_unref);
    g_free(test->path);
    g_free(test->runs_if);
    g_free(test->config_digest);
    g_free(test->error);
    g_free(test);
}

LbTree *lb_tree_new(const char *key, const char *root)
{
    LbTree *tree = g_new(LbTree, 1);
    *tree = (LbTree){.key = g_strdup(key),
                     .root = g_strdup(root),
                     .vocabulary = {.defined = lb_strings_new(),
                                    .prefixes = lb_strings_new(),
                                    .mentioned = lb_strings_new()},
                     .renames = g_ptr_array_new_with_free_func(free_rename),
                     .commits = g_ptr_array_new_with_free_func(free_commit),
                     .tests = g_ptr_array_new_with_free_func(free_test),
                     .by_path = g_hash_table_new(g_str_hash, g_str_equal)};
    return tree;
}

void lb_tree_free(LbTree *tree)
{
    if (!tree)
        return;
    g_hash_table_unref(tree->by_path);
    g_ptr_array_unref(tree->tests);
    g_ptr_array_unref(tree->renames);
    g_ptr_array_unref(tree->commits);
    g_free(tree->git_folder);
    g_ptr_array_unref(tree->vocabulary.defined);
    g_ptr_array_unref(tree->vocabulary.prefixes);
    g_ptr_array_unref(tree->vocabulary.mentioned);
    g_clear_pointer(&tree->codeowners, lb_codeowners_free);
    g_free(tree->key);
    g_free(tree->suite);
    g_free(tree->root);
    g_free(tree);
}

GPtrArray *lb_trees_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)lb_tree_free);
}

LbTreeTest *lb_tree_find(const LbTree *tree, const char *path)
{
    return tree ? g_hash_table_lookup(tree->by_path, path) : NULL;
}

LbTreeTest *lb_tree_add_test(LbTree *tree, const char *path)
{
    if (lb_tree_find(tree, path))
        return NULL;
    LbTreeTest *test = g_new0(LbTreeTest, 1);
    test->path = g_strdup(path);
    g_ptr_array_add(tree->tests, test);
    g_hash_table_insert(tree->by_path, test->path, test);
    return test;
}

void lb_tree_add_rename(LbTree *tree, const char *from, const char *to)
{
    LbRename rename = {g_strdup(from), g_strdup(to)};
    g_ptr_array_add(tree->renames, g_memdup2(&rename, sizeof rename));
}

LbCommit *lb_tree_add_commit(LbTree *tree, const char *hash, const char *author,
                             const char *subject)
{
    LbCommit *commit = g_new(LbCommit, 1);
    *commit = (LbCommit){g_strdup(hash), g_strdup(author), g_strdup(subject), lb_strings_new()};
    g_ptr_array_add(tree->commits, commit);
    return commit;
}

static void append(GPtrArray **list, void *item, GDestroyNotify free_item)
{
    if (!*list)
        *list = g_ptr_array_new_with_free_func(free_item);
    g_ptr_array_add(*list, item);
}

void lb_tree_link_includes(LbTree *tree)
{
    LB_EACH (LbTreeTest, test, tree->tests) {
        g_autoptr(GPtrArray) includes = g_steal_pointer(&test->includes);
        LB_EACH (const char, path, includes) {
            LbTreeTest *included = lb_tree_find(tree, path);
            if (!included)
                continue;
            lb_test_add_include(test, path);
            append(&included->included_by, test->path, NULL);
        }
    }
}

bool lb_test_has_directive(const LbTreeTest *test, const LbDirective *wanted)
{
    LB_EACH (const LbDirective, directive, test->directives)
        if (directive->kind == wanted->kind && lb_same(directive->expression, wanted->expression))
            return true;
    return false;
}

LbDirective *lb_test_add_directive(LbTreeTest *test, LbDirective *directive)
{
    append(&test->directives, directive, (GDestroyNotify)lb_directive_free);
    return directive;
}

void lb_test_add_feature(LbTreeTest *test, const char *name, bool certain, bool removed)
{
    LbLocalFeature feature = {g_strdup(name), certain, removed};
    append(&test->features, g_memdup2(&feature, sizeof feature), free_feature);
}

void lb_test_add_guard(LbTreeTest *test, const char *feature, const char *file, int line)
{
    LbGuard guard = {g_strdup(feature), g_strdup(file), line};
    append(&test->guards, g_memdup2(&guard, sizeof guard), (GDestroyNotify)lb_guard_free);
}

void lb_test_add_suspect(LbTreeTest *test, LbSuspectKind kind, const char *word, int line,
                         const char *text)
{
    LbSuspect suspect = {kind, line, g_strdup(word), g_strdup(text)};
    append(&test->suspects, g_memdup2(&suspect, sizeof suspect), free_suspect);
}

void lb_test_add_include(LbTreeTest *test, const char *path)
{
    append(&test->includes, g_strdup(path), g_free);
}
