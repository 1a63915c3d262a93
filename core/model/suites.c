#include "core/model/suites.h"

#include "core/base/text.h"
#include "core/model/suite_name.h"
#include "core/model/test_name.h"

/* A path such as test.c may be in every suite, and must not set each beside every other. */
enum { MOST_GROUPS_PER_PATH = 16 };

typedef struct {
    char *name;
    GArray *tests;
    size_t files;          /* how many of its tests are named like files */
    char *joined, *target; /* NULL while it stands alone */
} Suite;

/* Suites with largely the same paths as the first, which is the largest. */
typedef struct {
    GPtrArray *members;
    size_t paths;
    size_t shared; /* with the suite being placed */
} Group;

static void free_suite(void *data)
{
    Suite *suite = data;
    g_free(suite->name);
    g_array_unref(suite->tests);
    g_free(suite->joined);
    g_free(suite->target);
    g_free(suite);
}

static void free_group(void *data)
{
    g_ptr_array_unref(((Group *)data)->members);
    g_free(data);
}

static GHashTable *index_suites(const GPtrArray *names)
{
    GHashTable *suites = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_suite);
    for (uint32_t test = 1; test < names->len; test++) {
        g_autofree char *name = lb_name_suite(names->pdata[test]);
        Suite *suite = g_hash_table_lookup(suites, name);
        if (!suite) {
            suite = g_new(Suite, 1);
            *suite = (Suite){.name = g_steal_pointer(&name),
                             .tests = g_array_new(false, false, sizeof(uint32_t))};
            g_hash_table_insert(suites, suite->name, suite);
        }
        g_array_append_val(suite->tests, test);
        suite->files += lb_path_names_file(lb_name_path(names->pdata[test]));
    }
    return suites;
}

static bool settle_by_config(Suite *suite, const GPtrArray *sections, const LbConfig *config)
{
    LB_EACH (const LbSection, section, sections) {
        g_auto(GStrv) groups = lb_regex_groups(lb_config_pattern(config, section), suite->name);
        if (!groups)
            continue;
        suite->joined = g_strdup(section->name);
        suite->target = lb_text_line(lb_filled(groups[1]) ? groups[1] : suite->name);
        return true;
    }
    return false;
}

/* As xunit spells them, since one target may have come only in that format. */
static GHashTable *paths_of(const Suite *suite, const GPtrArray *names)
{
    GHashTable *paths = lb_table_new(NULL);
    for (size_t i = 0; i < suite->tests->len; i++) {
        g_autofree char *mangled =
            lb_name_mangle(names->pdata[g_array_index(suite->tests, uint32_t, i)]);
        g_hash_table_add(paths, g_strdup(lb_name_portable_path(mangled)));
    }
    return paths;
}

/* The second way is for a target that ran only a part of the suite. */
static bool are_largely_same(size_t shared, size_t one, size_t other)
{
    enum { FEWEST_IN_PART = 8 };
    return shared * 3 >= MAX(one, other) * 2 ||
           (shared >= FEWEST_IN_PART && shared * 5 >= MIN(one, other) * 4);
}

static Group *find_group(GHashTable *by_path, GHashTable *paths)
{
    g_autoptr(GPtrArray) touched = g_ptr_array_new();
    g_autoptr(GPtrArray) sorted = lb_sorted_keys(paths);
    LB_EACH (const char, path, sorted)
        LB_EACH (Group, group, g_hash_table_lookup(by_path, path))
            if (!group->shared++)
                g_ptr_array_add(touched, group);
    Group *best = NULL;
    LB_EACH (Group, group, touched)
        if (are_largely_same(group->shared, group->paths, sorted->len) &&
            (!best || group->shared > best->shared))
            best = group;
    LB_EACH (Group, group, touched)
        group->shared = 0;
    return best;
}

static Group *start_group(GHashTable *by_path, GHashTable *paths)
{
    Group *group = g_new(Group, 1);
    *group = (Group){g_ptr_array_new(), g_hash_table_size(paths), 0};
    g_autoptr(GList) keys = g_hash_table_get_keys(paths);
    for (const GList *key = keys; key; key = key->next) {
        GPtrArray *groups = lb_array_named(by_path, key->data, NULL);
        if (groups->len < MOST_GROUPS_PER_PATH)
            g_ptr_array_add(groups, group);
    }
    return group;
}

/* `taken` has the names in use, which a joined suite must not fall in with. */
static void name_group(const Group *group, GHashTable *taken, const LbConfig *config)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) targets = lb_table_new(NULL);
    LB_EACH (Suite, suite, group->members)
        g_ptr_array_add(names, suite->name);
    g_autofree char *stem = lb_suite_stem(names, config);
    /* One suite that came as JSON and as xunit has two spellings, and one target. */
    LB_EACH (const char, name, names)
        g_hash_table_add(targets, g_strdelimit(lb_suite_target(name, stem, config), ".", '-'));
    if (g_hash_table_size(targets) < 2)
        return;
    bool is_free = !g_hash_table_contains(taken, stem) || lb_strings_have(names, stem);
    const char *joined = is_free ? stem : names->pdata[0];
    g_hash_table_add(taken, g_strdup(joined));
    LB_EACH (Suite, suite, group->members) {
        suite->joined = g_strdup(joined);
        suite->target = lb_suite_target(suite->name, stem, config);
    }
}

static int compare_sizes(const void *a, const void *b)
{
    const Suite *left = *(Suite *const *)a, *right = *(Suite *const *)b;
    return left->tests->len != right->tests->len ? LB_ORDER(right->tests->len, left->tests->len)
                                                 : strcmp(left->name, right->name);
}

static void join_family(GPtrArray *family, const GPtrArray *names, GHashTable *taken,
                        const LbConfig *config)
{
    if (family->len < 2)
        return;
    g_ptr_array_sort(family, compare_sizes);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(free_group);
    g_autoptr(GHashTable) by_path = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    LB_EACH (Suite, suite, family) {
        g_autoptr(GHashTable) paths = paths_of(suite, names);
        Group *group = find_group(by_path, paths);
        if (!group) {
            group = start_group(by_path, paths);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group->members, suite);
    }
    LB_EACH (const Group, group, groups)
        name_group(group, taken, config);
}

static void join(const GPtrArray *suites, const GPtrArray *names, const LbConfig *config)
{
    g_autoptr(GPtrArray) sections = lb_config_sections(config, "suite");
    g_autoptr(GHashTable) families = lb_table_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) taken = lb_table_new(NULL);
    LB_EACH (Suite, suite, suites) {
        bool settled = settle_by_config(suite, sections, config);
        g_hash_table_add(taken, g_strdup(settled ? suite->joined : suite->name));
        /* Classes share the names of their cases without being the same tests. */
        if (settled || suite->files * 2 <= suite->tests->len)
            continue;
        g_autofree char *key = lb_suite_family(suite->name, config);
        if (key)
            g_ptr_array_add(lb_array_named(families, key, NULL), suite);
    }
    g_autoptr(GPtrArray) keys = lb_sorted_keys(families);
    LB_EACH (const char, key, keys)
        join_family(g_hash_table_lookup(families, key), names, taken, config);
}

static int compare_targets(const void *a, const void *b)
{
    const Suite *left = *(Suite *const *)a, *right = *(Suite *const *)b;
    int order = g_strcmp0(left->joined, right->joined);
    return order ? order : g_strcmp0(left->target, right->target);
}

static void free_target_suite(void *data)
{
    LbTargetSuite *suite = data;
    g_free(suite->name);
    g_free(suite->joined);
    g_free(suite->target);
    g_free(suite);
}

LbSuites *lb_suites_find(const GPtrArray *names, const LbConfig *config)
{
    g_autoptr(GHashTable) by_name = index_suites(names);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(by_name);
    g_autoptr(GPtrArray) reported = g_ptr_array_new();
    LB_EACH (const char, key, keys)
        if (*key)
            g_ptr_array_add(reported, g_hash_table_lookup(by_name, key));
    join(reported, names, config);
    g_ptr_array_sort(reported, compare_targets);
    LbSuites *suites = g_new(LbSuites, 1);
    *suites =
        (LbSuites){g_ptr_array_new_with_free_func(free_target_suite), g_new0(uint32_t, names->len)};
    LB_EACH (const Suite, suite, reported) {
        if (!suite->joined)
            continue;
        LbTargetSuite kept = {g_strdup(suite->name), g_strdup(suite->joined),
                              g_strdup(suite->target)};
        g_ptr_array_add(suites->all, g_memdup2(&kept, sizeof kept));
        for (size_t i = 0; i < suite->tests->len; i++)
            suites->of_test[g_array_index(suite->tests, uint32_t, i)] = suites->all->len;
    }
    return suites;
}

void lb_suites_free(LbSuites *suites)
{
    g_ptr_array_unref(suites->all);
    g_free(suites->of_test);
    g_free(suites);
}

char *lb_suites_describe(const LbSuites *suites)
{
    g_autoptr(LbStrings) joins = lb_strings_new();
    g_autoptr(LbStrings) members = lb_strings_new();
    for (uint32_t number = 1; number <= suites->all->len; number++) {
        const LbTargetSuite *suite = lb_suite_at(suites, number),
                            *next = lb_suite_at(suites, number + 1);
        lb_strings_add(members, suite->name);
        if (next && lb_same(next->joined, suite->joined))
            continue;
        g_autofree char *names = lb_strings_join(members, ", ", 6);
        if (members->len > 1)
            lb_strings_printf(joins, "%s as '%s'", names, suite->joined);
        g_ptr_array_set_size(members, 0);
    }
    g_autofree char *all = lb_strings_join(joins, "; ", 4);
    return joins->len ? g_strdup_printf("joined the suites %s", all) : NULL;
}
