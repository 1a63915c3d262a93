#include "store/texts.h"

#include "core/base/json.h"
#include "store/loans.h"
#include "store/sql.h"

static void prepare_caches(LbStore *store)
{
    if (store->text_ids)
        return;
    store->text_ids = g_hash_table_new(g_str_hash, g_str_equal);
    store->text_bodies = g_hash_table_new(NULL, NULL);
}

void lb_texts_forget(LbStore *store)
{
    g_clear_pointer(&store->text_ids, g_hash_table_unref);
    g_clear_pointer(&store->text_bodies, g_hash_table_unref);
}

static char *cache_text(LbStore *store, uint32_t id, const char *body)
{
    /* The loans of a store in memory outlive this cache, and must not grow with each question. */
    GStringChunk *chunk = lb_loans_chunk(store);
    char *kept = store->in_memory ? g_string_chunk_insert_const(chunk, body)
                                  : g_string_chunk_insert(chunk, body);
    g_hash_table_insert(store->text_bodies, GUINT_TO_POINTER(id), kept);
    return kept;
}

uint32_t lb_intern_text(LbStore *store, const char *body)
{
    if (!body)
        return 0;
    prepare_caches(store);
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(store->text_ids, body));
    if (id)
        return id;
    id = (uint32_t)lb_execute(store, "SELECT id FROM text WHERE body = ?", LB_VALUES(lb_str(body)));
    if (!id)
        id = (uint32_t)lb_insert(store, "INSERT INTO text (body) VALUES (?)",
                                 LB_VALUES(lb_str(body)));
    g_hash_table_insert(store->text_ids, cache_text(store, id, body), GUINT_TO_POINTER(id));
    return id;
}

uint32_t lb_intern_json(LbStore *store, const json_t *value)
{
    g_autofree char *body = lb_json_dump(value);
    return lb_intern_text(store, body);
}

uint32_t lb_intern_blob(LbStore *store, const LbLog *log)
{
    if (!log)
        return 0;
    int64_t id =
        lb_execute(store, "SELECT id FROM blob WHERE digest = ?", LB_VALUES(lb_str(log->digest)));
    if (!id)
        id = lb_insert(store, "INSERT INTO blob (digest, body) VALUES (?, ?)",
                       LB_VALUES(lb_str(log->digest), lb_bytes(log->packed)));
    return (uint32_t)id;
}

const char *lb_store_text(LbStore *store, uint32_t id)
{
    if (!id)
        return NULL;
    prepare_caches(store);
    const char *body = g_hash_table_lookup(store->text_bodies, GUINT_TO_POINTER(id));
    if (body)
        return body;
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT body FROM text WHERE id = ?", LB_VALUES(lb_int(id)));
    return lb_next(store, row) ? cache_text(store, id, lb_column_text(row, 0)) : NULL;
}

json_t *lb_store_json(LbStore *store, uint32_t id)
{
    const char *body = lb_store_text(store, id);
    return body ? json_loads(body, 0, NULL) : NULL;
}

char *lb_store_blob(LbStore *store, uint32_t id)
{
    if (!id)
        return NULL;
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT body FROM blob WHERE id = ?", LB_VALUES(lb_int(id)));
    return lb_next(store, row) ? lb_column_unpack(store, row, 0, NULL) : NULL;
}
