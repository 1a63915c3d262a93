#include "store/merge_problem.h"

#include "core/base/json.h"
#include "core/base/text.h"

static bool same_file(const char *a, const char *b)
{
    g_autofree char *left = g_path_get_basename(a);
    g_autofree char *right = g_path_get_basename(b);
    return lb_same(a, b) || lb_same(left, b) || lb_same(a, right);
}

static void add_finished_tests(GHashTable *tests, const LbStoredSource *source)
{
    for (size_t i = 0; i < source->claims->len; i++)
        if (lb_row_at(source->claims, i)->status < LB_SKIPPED)
            g_hash_table_add(tests, GUINT_TO_POINTER(lb_row_at(source->claims, i)->test));
}

static bool covers(const LbStoredSource *whole, const LbStoredSource *cut)
{
    g_autoptr(GHashTable) tests = g_hash_table_new(NULL, NULL);
    add_finished_tests(tests, whole);
    guint before = g_hash_table_size(tests);
    add_finished_tests(tests, cut);
    return g_hash_table_size(tests) == before;
}

/* A good file of the same name makes up for a bad one, and later attempts for an early stop. */
static bool is_made_up_for(const LbStoredSource *bad, const GPtrArray *sources)
{
    g_autoptr(GHashTable) finished = g_hash_table_new(NULL, NULL);
    bool retried = false;
    LB_EACH (const LbStoredSource, other, sources) {
        if (other->format < LB_FORMAT_LIT_XUNIT || lb_json_text(other->facts, "problem"))
            continue;
        const json_t *shards = json_object_get(bad->facts, "shards");
        bool other_shard = shards && !json_equal(shards, json_object_get(other->facts, "shards"));
        if (same_file(bad->name, other->name) && covers(other, bad) && !other_shard)
            return true;
        if (other->attempt > bad->attempt || lb_json_flag(bad->facts, "quiet")) {
            add_finished_tests(finished, other);
            retried = true;
        }
    }
    add_finished_tests(finished, bad);
    int64_t announced = lb_json_int(bad->facts, "announced");
    return retried && announced && g_hash_table_size(finished) >= announced;
}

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

char *lb_merge_problem(const GPtrArray *sources, const int64_t *counts)
{
    bool has_results = false;
    LB_EACH (const LbStoredSource, source, sources) {
        const char *problem = lb_json_text(source->facts, "problem");
        if (problem && !is_made_up_for(source, sources))
            return g_strdup_printf("%s: %s", source->name, problem);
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
