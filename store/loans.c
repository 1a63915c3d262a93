#include "store/loans.h"

#include "store/sql.h"

struct LbStoreStrings {
    GStringChunk *chunk;
};

static LbStoreStrings *strings_of(LbStore *store)
{
    if (!store->strings) {
        store->strings = g_rc_box_new(LbStoreStrings);
        store->strings->chunk = g_string_chunk_new(65536);
    }
    return store->strings;
}

GStringChunk *lb_loans_chunk(LbStore *store)
{
    return strings_of(store)->chunk;
}

LbStoreStrings *lb_store_hold_strings(LbStore *store)
{
    return g_rc_box_acquire(strings_of(store));
}

static void clear_strings(void *strings)
{
    g_string_chunk_free(((LbStoreStrings *)strings)->chunk);
}

void lb_store_strings_release(LbStoreStrings *strings)
{
    g_rc_box_release_full(strings, clear_strings);
}
