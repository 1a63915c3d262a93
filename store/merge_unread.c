#include "store/merge_unread.h"

#include "core/model/unread.h"

char *lb_merge_unread(LbStore *store, const GPtrArray *sources, const GArray *rows)
{
    g_autoptr(LbReadResults) read = lb_read_results_new();
    LB_EACH (const LbStoredSource, source, sources)
        lb_read_results_expect(read, source->facts);
    const GPtrArray *names = lb_store_test_names(store);
    for (size_t i = 0; i < rows->len; i++) {
        const LbRow *row = lb_row_at(rows, i);
        lb_read_results_add(read, names->pdata[row->test], row->status);
    }
    LB_EACH (const LbStoredSource, source, sources) {
        g_autofree char *lack = lb_read_results_lack(read, source->facts);
        if (lack)
            return g_strdup_printf("%s: %s", source->label, lack);
    }
    return NULL;
}
