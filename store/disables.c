#include "store/disables.h"

#include "core/model/test_name.h"
#include "core/model/tree_json.h"
#include "store/sql.h"
#include "store/texts.h"

LbTree *lb_store_begin_disables(LbStore *store, int64_t *list)
{
    *list = lb_execute(
        store, "SELECT facts FROM tree WHERE facts NOT IN (SELECT facts FROM disable_list) LIMIT 1",
        NULL);
    if (!*list)
        return NULL;
    lb_execute(store, "INSERT INTO disable_list VALUES (?)", LB_VALUES(lb_int(*list)));
    g_autofree char *text = lb_store_blob(store, (uint32_t)*list);
    return lb_tree_from_text(text);
}

void lb_store_put_disable(LbStore *store, int64_t list, const LbTree *tree, const LbTreeTest *test,
                          const LbDirective *directive)
{
    g_autofree char *name = g_strconcat(tree->suite, LB_NAME_SEPARATOR, test->path, NULL);
    lb_execute(store, "INSERT INTO disable VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               LB_VALUES(lb_int(list), lb_str(name), lb_str(directive->keyword),
                         lb_str(directive->expression),
                         lb_str(directive->file ? directive->file : test->path),
                         lb_int(directive->line), lb_str(directive->reason),
                         lb_str(directive->tracker), lb_int(directive->intended),
                         lb_id(directive->since)));
}
