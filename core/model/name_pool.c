#include "core/model/name_pool.h"

struct LbNamePool {
    GMutex lock;
    GStringChunk *strings;
    GPtrArray *names;
    GHashTable *places; /* from 1 */
};

LbNamePool *lb_name_pool_new(void)
{
    LbNamePool *pool = g_new0(LbNamePool, 1);
    g_mutex_init(&pool->lock);
    pool->strings = g_string_chunk_new(65536);
    pool->names = g_ptr_array_new();
    pool->places = g_hash_table_new(g_str_hash, g_str_equal);
    return pool;
}

void lb_name_pool_free(LbNamePool *pool)
{
    g_mutex_clear(&pool->lock);
    g_hash_table_unref(pool->places);
    g_ptr_array_unref(pool->names);
    g_string_chunk_free(pool->strings);
    g_free(pool);
}

/* Lanes list much the same tests, so a name is mostly the one after the last. */
static guint place_of(LbNamePool *pool, const char *name, guint last)
{
    if (lb_same(lb_array_at(pool->names, last), name))
        return last + 1;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(pool->places, name));
    if (place)
        return place;
    char *kept = g_string_chunk_insert(pool->strings, name);
    g_ptr_array_add(pool->names, kept);
    g_hash_table_insert(pool->places, kept, GUINT_TO_POINTER(pool->names->len));
    return pool->names->len;
}

void lb_name_pool_share(LbNamePool *pool, LbSource *source)
{
    g_mutex_lock(&pool->lock);
    for (guint i = 0, place = 0; i < source->claims->len; i++) {
        LbClaim *claim = lb_source_claim(source, i);
        place = place_of(pool, claim->name, place);
        claim->name = pool->names->pdata[place - 1];
    }
    g_mutex_unlock(&pool->lock);
    g_string_chunk_clear(source->names);
}

const GPtrArray *lb_name_pool_names(const LbNamePool *pool)
{
    return pool->names;
}
