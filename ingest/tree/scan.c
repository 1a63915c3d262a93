#include "ingest/tree/scan.h"

#include "core/base/text.h"
#include "ingest/io/bounds.h"
#include "ingest/io/decode.h"
#include "ingest/tree/git_history.h"
#include "ingest/tree/suite_config.h"
#include "ingest/tree/test_file.h"

#include <stdlib.h>

static const char *const suite_configs[] = {
    "lit.cfg.py",         "lit.cfg", "lit.cfg.in", "lit.cfg.py.in", "lit.site.cfg.in",
    "lit.site.cfg.py.in", NULL};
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
        if (*name != '.' && !lb_same(name, "Output"))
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

static void read_config(const LbSuite *suite, const char *folder, const char *name,
                        json_t *settings, bool is_local)
{
    g_autofree char *file = g_build_filename(folder, name, NULL);
    g_autofree char *full = g_build_filename(suite->root, file, NULL);
    g_autofree char *shown = lb_text_line(file);
    g_autofree char *source = lb_read_text_file(full, NULL);
    if (source && settings)
        lb_suite_config_read(settings, lb_json_child(suite->tree, "vocabulary"), source, shown,
                             is_local, suite->config);
    else if (source)
        lb_vocabulary_read(lb_json_child(suite->tree, "vocabulary"), source);
}

/* `only` limits the scan to one subfolder. Nested suites are added to `roots`. */
static void scan_folder(const LbSuite *suite, const char *relative, const json_t *inherited,
                        const char *only, GPtrArray *roots, int depth)
{
    g_autofree char *folder = g_build_filename(suite->root, relative, NULL);
    json_auto_t *settings = json_deep_copy(inherited);
    if (find_config(folder, local_configs))
        read_config(suite, relative, find_config(folder, local_configs), settings, true);
    bool optional = lb_json_flag(settings, "optional");
    g_autoptr(GPtrArray) names = list_folder(folder);
    LB_EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(relative, name, NULL);
        g_autofree char *full = g_build_filename(suite->root, path, NULL);
        g_autofree char *as_folder = g_strconcat(path, "/", NULL);
        if (lb_json_has_text(json_object_get(settings, "excludes"), name) ||
            (!g_str_has_prefix(only, as_folder) && !g_str_has_prefix(path, only)))
            continue;
        lb_json_set_flag(settings, "optional",
                         optional ||
                             lb_json_has_text(json_object_get(settings, "maybe_excludes"), name));
        if (g_file_test(full, G_FILE_TEST_IS_REGULAR))
            lb_scan_test_file(suite, path, settings);
        else if (depth < LB_DEEPEST_FOLDER && is_subfolder(folder, full) &&
                 find_config(full, suite_configs))
            g_ptr_array_add(roots, g_steal_pointer(&full));
        else if (depth < LB_DEEPEST_FOLDER && is_subfolder(folder, full))
            scan_folder(suite, path, settings, only, roots, depth + 1);
    }
}

/* Keeps, of each test's includes, those that are tests themselves. */
static void tidy(json_t *tree)
{
    const char *path;
    json_t *test, *tests = lb_json_child(tree, "tests");
    json_object_foreach (tests, path, test) {
        json_t *includes = json_object_get(test, "includes");
        for (size_t i = json_array_size(includes); i-- > 0;)
            if (!json_object_get(tests, json_string_value(json_array_get(includes, i))))
                json_array_remove(includes, i);
        if (!json_array_size(includes))
            json_object_del(test, "includes");
    }
    LB_EACH_STRING (key, ((const char *const[]){"defined", "prefixes", "mentioned", NULL}))
        lb_json_sort_texts(lb_json_list(lb_json_child(tree, "vocabulary"), key));
}

static json_t *scan_suite(LbSuite suite, const char *only, GPtrArray *roots)
{
    const char *config_name = find_config(suite.root, suite_configs);
    g_autofree char *here = g_get_current_dir();
    const char *relative = lb_text_after(lb_text_after(suite.root, here), "/");
    g_autofree char *shown = lb_text_line(relative                    ? relative
                                          : lb_same(suite.root, here) ? ""
                                                                      : suite.root);
    suite.tree = json_pack("{s:s, s:b, s:b}", "root", shown, "configured", config_name != NULL,
                           "whole", !*only);
    suite.guards = lb_guard_finder_new(suite.root, suite.config);
    json_auto_t *settings = json_object();
    if (config_name) {
        read_config(&suite, "", config_name, settings, false);
        /* Test formats and site configs beside it define features too. */
        g_autoptr(GPtrArray) names = list_folder(suite.root);
        LB_EACH (const char, name, names)
            if (!lb_same(name, config_name) &&
                (g_str_has_suffix(name, ".py") || g_str_has_prefix(name, "lit.")))
                read_config(&suite, "", name, NULL, false);
    }
    scan_folder(&suite, "", settings, only, roots, 0);
    lb_guard_finder_free(suite.guards);
    tidy(suite.tree);
    g_autofree char *folder_name = g_path_get_basename(*shown ? shown : ".");
    const char *name = lb_json_text(settings, "name");
    lb_json_set_text(suite.tree, "suite", name);
    lb_json_set_text(suite.tree, "key", name ? name : folder_name);
    return suite.tree;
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
        if (depth < LB_DEEPEST_FOLDER && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
            is_subfolder(folder, path))
            find_suites_below(path, roots, depth + 1);
    }
}

static char *find_suite_around(const char *folder)
{
    if (find_config(folder, suite_configs))
        return g_strdup(folder);
    g_autofree char *parent = g_path_get_dirname(folder);
    return lb_same(parent, folder) ? NULL : find_suite_around(parent);
}

static void add_tree(json_t *trees, json_t *tree)
{
    LB_EACH_JSON (other, trees)
        if (lb_same(lb_json_text(other, "key"), lb_json_text(tree, "key")))
            lb_json_set_printf(tree, "key", "%s in %s", lb_json_text(other, "key"),
                               lb_json_text(tree, "root"));
    json_array_append(trees, tree);
}

bool lb_scan_trees(const char *folder, const LbConfig *config, bool with_git, json_t *trees,
                   LbNotifier *notifier, GError **error)
{
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return lb_fail(error, "%s: no such folder of tests", folder);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *around = find_suite_around(absolute);
    const char *below = around ? absolute + strlen(around) : "";
    g_autofree char *only = *below ? g_strconcat(below + (*below == '/'), "/", NULL) : g_strdup("");
    if (!around)
        find_suites_below(absolute, roots, 0);
    if (!roots->len)
        g_ptr_array_add(roots, g_strdup(around ? around : absolute));
    size_t before = json_array_size(trees);
    LB_EACH (const char, root, roots) {
        json_auto_t *tree =
            scan_suite((LbSuite){.root = root, .config = config, .notifier = notifier},
                       root == roots->pdata[0] ? only : "", roots);
        if (!json_object_size(json_object_get(tree, "tests")))
            continue;
        if (with_git)
            lb_read_git_history(tree, root);
        add_tree(trees, tree);
    }
    return json_array_size(trees) > before || lb_fail(error, "%s: holds no lit tests", folder);
}
