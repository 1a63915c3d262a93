#include "store/sources.h"

#include "store/sql.h"
#include "store/test_names.h"
#include "store/texts.h"

static void free_source(void *data)
{
    LbStoredSource *source = data;
    g_free(source->name);
    g_free(source->digest);
    g_free(source->origin);
    json_decref(source->facts);
    g_array_unref(source->claims);
    g_free(source);
}

static int compare_sources(const void *a, const void *b)
{
    const LbStoredSource *left = *(LbStoredSource *const *)a, *right = *(LbStoredSource *const *)b;
    if (left->attempt != right->attempt)
        return LB_ORDER(left->attempt, right->attempt);
    if (left->format != right->format)
        return LB_ORDER(right->format, left->format);
    return strcmp(left->digest, right->digest);
}

static void label_sources(const GPtrArray *sources)
{
    g_autoptr(GHashTable) origins = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (const LbStoredSource, source, sources) {
        void *origin;
        if (g_hash_table_lookup_extended(origins, source->name, NULL, &origin) &&
            !lb_same(origin, source->origin))
            g_hash_table_add(shared, source->name);
        g_hash_table_insert(origins, source->name, source->origin);
    }
    LB_EACH (LbStoredSource, source, sources)
        source->label = source->origin && g_hash_table_contains(shared, source->name)
                            ? source->origin
                            : source->name;
}

static LbStoredSource *read_source(LbStore *store, LbCursor *row, size_t test_count)
{
    LbStoredSource *source = g_new0(LbStoredSource, 1);
    source->id = sqlite3_column_int64(row, 0);
    source->attempt = sqlite3_column_int(row, 1);
    source->name = g_strdup(lb_column_text(row, 2));
    source->digest = g_strdup(lb_column_text(row, 3));
    source->origin = g_strdup(lb_column_text(row, 4));
    source->format = lb_format_parse(lb_column_text(row, 5));
    source->facts = lb_store_json(store, lb_column_id(row, 6));
    source->claims = lb_rows_new();
    size_t size = 0;
    g_autofree uint8_t *bytes = lb_column_unpack(store, row, 7, &size);
    if (bytes && (sqlite3_column_int(row, 8) != LB_ROWS_VERSION ||
                  !lb_rows_decode(bytes, size, test_count, source->claims)))
        lb_store_remember_failure(store, "the database is damaged: a file's results do not decode");
    return source;
}

GPtrArray *lb_store_sources(LbStore *store, int64_t run)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func(free_source);
    size_t test_count = lb_store_test_names(store)->len;
    g_autoptr(LbCursor) row = lb_query(store,
                                       "SELECT id, attempt, name, digest, origin, format, facts, "
                                       "claims, claims_version FROM source WHERE run = ?",
                                       LB_VALUES(lb_int(run)));
    while (lb_next(store, row))
        g_ptr_array_add(sources, read_source(store, row, test_count));
    g_ptr_array_sort(sources, compare_sources);
    label_sources(sources);
    return sources;
}
