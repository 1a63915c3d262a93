#include "audit/answers/disable_view.h"

#include "audit/answers/disable_sites.h"
#include "store/disables.h"

void lb_record_disables(LbStore *store, const LbConfig *config)
{
    g_autoptr(GHashTable) expressions = lb_expr_pool_new();
    int64_t list;
    for (LbTree *tree; (tree = lb_store_begin_disables(store, &list));) {
        g_autoptr(GPtrArray) trees = lb_trees_new();
        g_ptr_array_add(trees, tree);
        lb_facts_name_tests(store, trees);
        LB_EACH (const LbTreeTest, test, tree->tests) {
            g_autoptr(GPtrArray) clauses = test->stray ? NULL : lb_clauses_new(expressions, test);
            LB_EACH (const LbClause, clause, clauses)
                if (lb_is_disable(clause, config))
                    lb_store_put_disable(store, list, tree, test, clause->source);
        }
    }
}
