#include "store/aliases.h"

#include "core/base/json.h"
#include "core/model/test_name.h"
#include "store/sql.h"
#include "store/test_names.h"

/* lit sorts by path components, so a separator comes before every other character. */
static int compare_like_lit(const json_t *a, const json_t *b)
{
    g_autofree char *left = g_strdelimit(g_strdup(json_string_value(a)), "/", '\1');
    g_autofree char *right = g_strdelimit(g_strdup(json_string_value(b)), "/", '\1');
    return strcmp(left, right);
}

static void index_true_name(const char *name, json_t *names, json_t *suites)
{
    g_autofree char *mangled = lb_name_mangle(name);
    g_autofree char *suite = lb_name_suite(name);
    g_autofree char *mangled_suite = lb_name_suite(mangled);
    lb_json_add_once(lb_json_list(suites, mangled_suite), suite);
    if (!lb_same(name, mangled))
        lb_json_add_text(lb_json_list(names, mangled), name);
}

/* Only xunit has reported this test, but its suite may be known under one true name. */
static void alias_by_suite(LbStore *store, const char *name, const json_t *suites, json_t *aliases)
{
    g_autofree char *suite = lb_name_suite(name);
    const json_t *true_suites = json_object_get(suites, suite);
    const char *true_suite = json_string_value(json_array_get(true_suites, 0));
    if (json_array_size(true_suites) != 1 || lb_same(true_suite, suite))
        return;
    g_autofree char *renamed = g_strconcat(true_suite, LB_NAME_SEPARATOR, lb_name_path(name), NULL);
    lb_intern_test(store, renamed, 0);
    lb_json_add_text(lb_json_list(aliases, name), renamed);
}

json_t *lb_aliases_find(LbStore *store)
{
    lb_test_names_load(store);
    json_t *aliases = json_object();
    size_t count = store->test_names->len;
    g_autofree uint8_t *spellings = g_memdup2(store->test_spellings->data, count);
    uint8_t present = 0;
    for (size_t id = 1; id < count; id++)
        present |= spellings[id];
    if (present != (LB_SPELLING_TRUE | LB_SPELLING_XUNIT))
        return aliases;

    json_auto_t *names = json_object();
    json_auto_t *suites = json_object();
    for (size_t id = 1; id < count; id++)
        if (spellings[id] & LB_SPELLING_TRUE)
            index_true_name(store->test_names->pdata[id], names, suites);

    for (size_t id = 1; id < count; id++) {
        const char *name = store->test_names->pdata[id];
        json_t *candidates = json_object_get(names, name);
        if (!(spellings[id] & LB_SPELLING_XUNIT))
            continue;
        if (candidates) {
            if (spellings[id] & LB_SPELLING_TRUE)
                lb_json_add_text(candidates, name);
            lb_json_sort(candidates, compare_like_lit);
            json_object_set(aliases, name, candidates);
        } else if (!(spellings[id] & LB_SPELLING_TRUE)) {
            alias_by_suite(store, name, suites, aliases);
        }
    }
    return aliases;
}

bool lb_aliases_moved(LbStore *store, const json_t *before, const json_t *after,
                      const uint8_t *spellings_before, size_t count_before)
{
    if (!json_object_size(before) && !json_object_size(after))
        return false;
    for (size_t id = 1; id < count_before; id++) {
        const json_t *was = json_object_get(before, store->test_names->pdata[id]);
        const json_t *is = json_object_get(after, store->test_names->pdata[id]);
        if (spellings_before[id] & LB_SPELLING_XUNIT && was != is && !json_equal(was, is))
            return true;
    }
    return false;
}
