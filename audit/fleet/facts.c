#include "audit/fleet/facts.h"

#include "core/base/strings.h"
#include "core/model/test_name.h"

/* The suite whose results have the most of the tree's paths; its own name wins a tie. */
static char *best_suite(LbStore *store, const LbTree *tree)
{
    g_autoptr(LbStrings) suites = lb_strings_new();
    g_autoptr(GHashTable) matches = lb_table_new(NULL);
    LB_EACH (const char, name, lb_store_test_names(store)) {
        if (!lb_tree_find(tree, lb_name_path(name)))
            continue;
        char *suite = lb_name_suite(name);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(matches, suite));
        if (!count)
            lb_strings_add(suites, suite);
        g_hash_table_insert(matches, suite, GUINT_TO_POINTER(count + 1));
    }
    const char *best = tree->suite;
    if (best && g_hash_table_contains(matches, best))
        return g_strdup(best);
    /* A few shared paths do not overrule the name in the config. */
    guint most = best ? tree->tests->len / 2 : 0;
    LB_EACH (const char, suite, suites) {
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(matches, suite));
        if (count > most) {
            most = count;
            best = suite;
        }
    }
    return g_strdup(best ? best : tree->key);
}

void lb_facts_name_tests(LbStore *store, GPtrArray *trees)
{
    LB_EACH (LbTree, tree, trees) {
        char *suite = best_suite(store, tree);
        g_free(tree->suite);
        tree->suite = suite;
    }
    LB_EACH (const LbTree, tree, trees) {
        LB_EACH (LbTreeTest, test, tree->tests) {
            g_autofree char *name = g_strconcat(tree->suite, LB_NAME_SEPARATOR, test->path, NULL);
            test->id = lb_store_borrow_test_id(store, name);
        }
    }
}

LbFacts *lb_facts_index(const GPtrArray *trees, size_t test_count)
{
    LbFacts *facts = g_new0(LbFacts, test_count);
    LB_EACH (const LbTree, tree, trees)
        LB_EACH (const LbTreeTest, test, tree->tests)
            facts[test->id] = (LbFacts){test, tree};
    return facts;
}

char *lb_facts_file(const LbFacts *facts, const char *name, const char *file)
{
    return g_build_filename(facts->tree ? facts->tree->root : "", file ? file : lb_name_path(name),
                            NULL);
}
