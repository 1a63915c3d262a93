#include "store/merge_problem.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "store/merge_cures.h"

static char *missing_shards(const GPtrArray *sources)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    int64_t total = 0;
    size_t files[LB_FORMAT_END] = {0};
    LB_EACH (const LbStoredSource, source, sources) {
        files[source->format] += source->claims->len > 0;
        LB_EACH_JSON (shard, json_object_get(source->facts, "shards")) {
            g_hash_table_add(seen, GINT_TO_POINTER(json_integer_value(json_array_get(shard, 0))));
            total = MAX(total, json_integer_value(json_array_get(shard, 1)));
        }
    }
    /* Only logs say which shard they are; the others may have come in another format. */
    int64_t arrived = g_hash_table_size(seen);
    size_t most_other = 0;
    for (LbFormat format = 0; format < LB_FORMAT_END; format++)
        most_other = MAX(most_other, format == LB_FORMAT_LIT_LOG ? 0 : files[format]);
    if (MAX(arrived, (int64_t)most_other) >= total)
        return NULL;
    return g_strdup_printf("only %s of %s arrived", lb_number(arrived).text,
                           lb_count(total, "shard").text);
}

char *lb_merge_problem(LbStore *store, const GPtrArray *sources, const int64_t *counts)
{
    bool has_results = false;
    LB_EACH (const LbStoredSource, source, sources) {
        const char *problem = lb_json_text(source->facts, "problem");
        if (problem && !lb_cure_of(store, source, sources))
            return g_strdup_printf("%s: %s", source->label, problem);
        has_results |=
            source->claims->len || json_object_size(json_object_get(source->facts, "counted"));
    }
    if (!has_results)
        return g_strdup("it has no results");
    if (counts[LB_SKIPPED])
        return g_strdup_printf("lit stopped early and skipped %s",
                               lb_count(counts[LB_SKIPPED], "test").text);
    return missing_shards(sources);
}
