#include "store/trees.h"

#include "core/model/tree_json.h"
#include "store/run_rows.h"
#include "store/sql.h"

void lb_store_put_tree(LbStore *store, const LbArrival *build, const LbTree *tree)
{
    g_autofree char *text = lb_tree_to_text(tree);
    LbLog *packed = lb_log_new(text);
    LbValue id = lb_int(lb_write_build(store, build, false));
    lb_execute(store,
               "DELETE FROM reach WHERE run IN (SELECT id FROM run WHERE build = ? AND NOT pruned)",
               LB_VALUES(id));
    lb_execute(store, "REPLACE INTO tree VALUES (?, ?, ?)",
               LB_VALUES(id, lb_str(tree->key), lb_int(lb_intern_blob(store, packed))));
    lb_log_free(packed);
}

bool lb_store_has_trees(LbStore *store, const LbBuild *build)
{
    return lb_execute(store, "SELECT 1 FROM tree WHERE build = ?", LB_VALUES(lb_int(build->id)));
}

GPtrArray *lb_store_tree_texts(LbStore *store, const LbBuild *build)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT facts FROM tree WHERE build = ? ORDER BY suite",
                 LB_VALUES(lb_int(build->id)));
    while (lb_next(store, row)) {
        char *text = lb_store_blob(store, lb_column_id(row, 0));
        if (text)
            g_ptr_array_add(texts, text);
    }
    return texts;
}

GPtrArray *lb_store_trees(LbStore *store, const LbBuild *build)
{
    GPtrArray *trees = lb_trees_new();
    g_autoptr(GPtrArray) texts = lb_store_tree_texts(store, build);
    LB_EACH (const char, text, texts)
        g_ptr_array_add(trees, lb_tree_from_text(text));
    return trees;
}
