#include "audit/fleet/facts.h"

#include "core/base/json.h"
#include "core/model/test_name.h"

/* The suite whose results have the most of the tree's paths; its own name wins a tie. */
static char *best_suite(LbStore *store, const json_t *tree)
{
    const json_t *tests = json_object_get(tree, "tests");
    json_auto_t *matches = json_object();
    LB_EACH (const char, name, lb_store_test_names(store)) {
        if (!json_object_get(tests, lb_name_path(name)))
            continue;
        g_autofree char *suite = lb_name_suite(name);
        lb_json_set_int(matches, suite, lb_json_int(matches, suite) + 1);
    }
    const char *best = lb_json_text(tree, "suite"), *suite;
    json_t *count;
    if (best && json_object_get(matches, best))
        return g_strdup(best);
    /* A few shared paths do not overrule the name in the config. */
    int64_t most = best ? (int64_t)json_object_size(tests) / 2 : 0;
    json_object_foreach (matches, suite, count) {
        if (json_integer_value(count) > most) {
            most = json_integer_value(count);
            best = suite;
        }
    }
    return g_strdup(best ? best : lb_json_text(tree, "key"));
}

void lb_facts_name_tests(LbStore *store, json_t *trees)
{
    LB_EACH_JSON (tree, trees) {
        g_autofree char *suite = best_suite(store, tree);
        lb_json_set_text(tree, "suite", suite ? suite : "");
    }
    LB_EACH_JSON (tree, trees) {
        const char *path;
        json_t *test;
        json_object_foreach (json_object_get(tree, "tests"), path, test) {
            g_autofree char *name =
                g_strconcat(lb_json_text(tree, "suite"), LB_NAME_SEPARATOR, path, NULL);
            lb_json_set_int(test, "id", lb_store_borrow_test_id(store, name));
            LB_EACH_JSON (included, json_object_get(test, "includes"))
                lb_json_add_text(
                    lb_json_list(lb_json_child(tree, "included_by"), json_string_value(included)),
                    path);
        }
    }
}

LbFacts *lb_facts_index(const json_t *trees, size_t test_count)
{
    LbFacts *facts = g_new0(LbFacts, test_count);
    LB_EACH_JSON (tree, trees) {
        const char *path;
        json_t *test;
        json_object_foreach (json_object_get(tree, "tests"), path, test)
            if (json_is_object(test))
                facts[lb_json_int(test, "id")] = (LbFacts){test, tree};
    }
    return facts;
}

char *lb_facts_file(const LbFacts *facts, const char *name, const char *file)
{
    const char *root = lb_json_text(facts->tree, "root");
    return g_build_filename(root ? root : "", file ? file : lb_name_path(name), NULL);
}
