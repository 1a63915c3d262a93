#include "ingest/tree/scan.h"

#include "core/base/strings.h"
#include "core/base/text.h"
#include "ingest/io/bounds.h"
#include "ingest/io/decode.h"
#include "ingest/tree/git_history.h"
#include "ingest/tree/owners_file.h"
#include "ingest/tree/test_file.h"
#include "ingest/tree/vocabulary.h"

#include <stdlib.h>

static const char *const suite_configs[] = {
    "lit.cfg.py",      "lit.cfg",         "lit.cfg.in",
    "lit.cfg.py.in",   "lit.site.cfg.in", "lit.site.cfg.py.in",
    "lit.site.cfg.py", "lit.site.cfg",    NULL};
static const char *const local_configs[] = {"lit.local.cfg.py", "lit.local.cfg", NULL};

static const char *find_config(const char *folder, const char *const *names)
{
    LB_EACH_STRING (name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return name;
    }
    return NULL;
}

/* Sorted, and without what lit never looks at. */
static GPtrArray *list_folder(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
    for (const char *name; directory && (name = g_dir_read_name(directory));)
        if (!lb_same(name, ".git") && !lb_same(name, ".svn"))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, lb_compare_strings);
    return names;
}

/* lit follows links, but one that leads back up would never end. */
static bool is_subfolder(const char *parent, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return false;
    g_autofree char *from = realpath(parent, NULL);
    g_autofree char *to = realpath(path, NULL);
    const char *rest = from && to ? lb_text_after(from, to) : "";
    return !rest || (*rest && *rest != '/' && to[1]);
}

/* With `settings` NULL, only its words are read. */
static void read_config(const LbSuite *suite, const char *folder, const char *name,
                        LbFolderSettings *settings, bool is_local)
{
    g_autofree char *file = g_build_filename(folder, name, NULL);
    g_autofree char *full = g_build_filename(suite->root, file, NULL);
    g_autofree char *shown = lb_text_line(file);
    g_autofree char *source = lb_read_text_file(full, NULL);
    if (!source)
        return;
    lb_vocabulary_read(&suite->tree->vocabulary, source, is_local);
    if (settings)
        lb_suite_config_read(settings, source, shown, is_local, suite->config);
}

/* `only` limits the scan to one subfolder. Nested suites are added to `roots`. */
static void scan_folder(const LbSuite *suite, const char *relative, LbFolderSettings *settings,
                        const char *only, GPtrArray *roots, int depth)
{
    g_autofree char *folder = g_build_filename(suite->root, relative, NULL);
    const char *local_config = find_config(folder, local_configs);
    if (local_config)
        read_config(suite, relative, local_config, settings, true);
    g_autoptr(GPtrArray) names = list_folder(folder);
    LB_EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(relative, name, NULL);
        g_autofree char *full = g_build_filename(suite->root, path, NULL);
        g_autofree char *as_folder = g_strconcat(path, "/", NULL);
        if (lb_strings_have(settings->excludes, name) ||
            (!g_str_has_prefix(only, as_folder) && !g_str_has_prefix(path, only)))
            continue;
        if (g_file_test(full, G_FILE_TEST_IS_REGULAR)) {
            if (*name != '.')
                lb_scan_test_file(suite, path, settings);
        } else if (lb_same(name, "Output") || depth >= LB_DEEPEST_FOLDER ||
                   !is_subfolder(folder, full)) {
            continue;
        } else if (find_config(full, suite_configs)) {
            g_ptr_array_add(roots, g_steal_pointer(&full));
        } else {
            g_autoptr(LbFolderSettings) below = lb_folder_settings_new(settings);
            below->optional |= lb_strings_have(settings->maybe_excludes, name);
            scan_folder(suite, path, below, only, roots, depth + 1);
        }
    }
}

static void read_suite_configs(const LbSuite *suite, const char *config_name,
                               LbFolderSettings *settings)
{
    read_config(suite, "", config_name, settings, false);
    /* Test formats and site configs beside it define features too. */
    g_autoptr(GPtrArray) names = list_folder(suite->root);
    LB_EACH (const char, name, names)
        if (!lb_same(name, config_name) &&
            (g_str_has_suffix(name, ".py") || g_str_has_prefix(name, "lit.")))
            read_config(suite, "", name, NULL, false);
}

/* From the current folder, if it is inside that. */
static char *shown_root(const char *root)
{
    g_autofree char *here = g_get_current_dir();
    if (lb_same(root, here))
        return g_strdup("");
    const char *relative = lb_text_after(lb_text_after(root, here), "/");
    return lb_text_line(relative ? relative : root);
}

static LbTree *scan_suite(LbSuite suite, const char *only, GPtrArray *roots)
{
    const char *config_name = find_config(suite.root, suite_configs);
    g_autofree char *shown = shown_root(suite.root);
    g_autofree char *folder_name = g_path_get_basename(*shown ? shown : ".");
    LbTree *tree = suite.tree = lb_tree_new(folder_name, shown);
    tree->configured = config_name != NULL;
    tree->whole = !*only;
    g_autoptr(LbFolderSettings) settings = lb_folder_settings_new(NULL);
    if (config_name)
        read_suite_configs(&suite, config_name, settings);
    if (settings->computes_suffixes)
        lb_notify(suite.notifier, LB_NOTICE_WARNING,
                  "%s: its config computes the suffixes, so which files lit finds is a guess",
                  *shown ? shown : ".");
    if (settings->name) {
        lb_text_set(&tree->key, settings->name);
        tree->suite = g_strdup(settings->name);
    }
    suite.guards = lb_guard_finder_new(suite.root, suite.config);
    scan_folder(&suite, "", settings, only, roots, 0);
    lb_guard_finder_free(suite.guards);
    lb_tree_link_includes(tree);
    lb_vocabulary_sort(&tree->vocabulary);
    return tree;
}

static void find_suites_below(const char *folder, GPtrArray *roots, int depth)
{
    if (find_config(folder, suite_configs)) {
        g_ptr_array_add(roots, g_strdup(folder));
        return;
    }
    g_autoptr(GPtrArray) names = list_folder(folder);
    LB_EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name != '.' && !lb_same(name, "Output") && depth < LB_DEEPEST_FOLDER &&
            !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && is_subfolder(folder, path))
            find_suites_below(path, roots, depth + 1);
    }
}

char *lb_find_suite_around(const char *folder)
{
    if (find_config(folder, suite_configs))
        return g_strdup(folder);
    g_autofree char *parent = g_path_get_dirname(folder);
    return lb_same(parent, folder) ? NULL : lb_find_suite_around(parent);
}

/* Takes the tree, and gives it a key that no other has. */
static void add_tree(GPtrArray *trees, LbTree *tree)
{
    LB_EACH (const LbTree, other, trees) {
        if (!lb_same(other->key, tree->key))
            continue;
        g_free(tree->key);
        tree->key = g_strdup_printf("%s in %s", other->key, tree->root);
    }
    g_ptr_array_add(trees, tree);
}

static void warn_if_none_found(const LbTree *tree, const char *root, LbNotifier *notifier)
{
    LB_EACH (const LbTreeTest, test, tree->tests)
        if (!test->stray)
            return;
    lb_notify(notifier, LB_NOTICE_WARNING,
              "%s: found no tests: no file with RUN lines has one of the suite's suffixes", root);
}

bool lb_scan_trees(const char *folder, const LbConfig *config, bool with_git, GPtrArray *trees,
                   LbNotifier *notifier, GError **error)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return lb_fail(error, "%s: no such folder of tests", folder);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *around = lb_find_suite_around(absolute);
    const char *below = around ? absolute + strlen(around) : "";
    g_autofree char *only = *below ? g_strconcat(below + (*below == '/'), "/", NULL) : g_strdup("");
    if (!around)
        find_suites_below(absolute, roots, 0);
    if (!roots->len)
        g_ptr_array_add(roots, g_strdup(around ? around : absolute));
    g_autoptr(LbKeywords) keywords = lb_keywords_new(config);
    size_t before = trees->len;
    LB_EACH (const char, root, roots) {
        LbSuite suite = {
            .root = root, .config = config, .keywords = keywords, .notifier = notifier};
        g_autoptr(LbTree) tree = scan_suite(suite, root == roots->pdata[0] ? only : "", roots);
        if (!tree->tests->len)
            continue;
        warn_if_none_found(tree, root, notifier);
        tree->codeowners = lb_read_owners_file(root, notifier);
        if (with_git)
            lb_read_git_history(tree, root, keywords);
        add_tree(trees, g_steal_pointer(&tree));
    }
    return trees->len > before || lb_fail(error, "%s: holds no lit tests", folder);
}
