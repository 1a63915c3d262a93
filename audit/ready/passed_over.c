#include "audit/ready/passed_over.h"

#include "core/base/json.h"
#include "core/model/unread.h"

static void free_file(void *data)
{
    LbPassedOverFile *file = data;
    g_free(file->lane);
    g_free(file->name);
    g_free(file->format);
    g_free(file);
}

static int compare_files(const void *a, const void *b)
{
    const LbPassedOverFile *left = *(LbPassedOverFile *const *)a,
                           *right = *(LbPassedOverFile *const *)b;
    int order = g_strcmp0(left->lane, right->lane);
    return order ? order : strcmp(left->name, right->name);
}

LbPassedOver lb_passed_over(const LbWindow *window)
{
    LbPassedOver all = {g_ptr_array_new_with_free_func(free_file), 0};
    g_autoptr(GHashTable) seen = lb_table_new(NULL);
    LB_EACH (const LbColumn, column, window->columns) {
        g_autoptr(GPtrArray) sources = lb_store_sources(window->history->store, column->run->id);
        LB_EACH (const LbStoredSource, source, sources) {
            const char *lane = lb_json_flag(source->facts, "shared") ? NULL : column->lane->name;
            if (source->format || lb_json_flag(source->facts, "broken") ||
                lb_signs_of(source->facts).tool_failures ||
                !g_hash_table_add(seen, g_strjoin("\n", source->label, lane, NULL)))
                continue;
            LbPassedOverFile *file = g_new(LbPassedOverFile, 1);
            *file = (LbPassedOverFile){g_strdup(lane), g_strdup(source->label),
                                       g_strdup(lb_unread_format(source->facts))};
            g_ptr_array_add(all.files, file);
            all.unlisted += lb_json_int(source->facts, "more");
        }
    }
    g_ptr_array_sort(all.files, compare_files);
    return all;
}
