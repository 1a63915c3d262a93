#include "store/test_names.h"

#include "store/loans.h"
#include "store/sql.h"

/* The test table of a store in memory. Unlike the store's cache, it outlives a transaction, and has
 * no joined or borrowed names. */
typedef struct LbHeldNames {
    GPtrArray *names; /* from id 1 */
    GByteArray *spellings;
} Held;

void lb_test_names_hold(LbStore *store)
{
    store->held_names = g_memdup2(&(Held){g_ptr_array_new(), g_byte_array_new()}, sizeof(Held));
}

void lb_test_names_drop_held(LbStore *store)
{
    g_autofree Held *held = g_steal_pointer(&store->held_names);
    if (!held)
        return;
    g_ptr_array_unref(held->names);
    g_byte_array_unref(held->spellings);
}

void lb_test_names_forget(LbStore *store)
{
    g_clear_pointer(&store->test_names, g_ptr_array_unref);
    g_clear_pointer(&store->test_spellings, g_byte_array_unref);
    g_clear_pointer(&store->test_ids, g_hash_table_unref);
}

static uint32_t index_test(LbStore *store, char *kept, uint8_t spelling)
{
    uint32_t id = store->test_names->len;
    g_ptr_array_add(store->test_names, kept);
    g_byte_array_append(store->test_spellings, &spelling, 1);
    g_hash_table_insert(store->test_ids, kept, GUINT_TO_POINTER(id));
    return id;
}

static uint32_t cache_test(LbStore *store, const char *name, uint8_t spelling)
{
    return index_test(store, g_string_chunk_insert(lb_loans_chunk(store), name), spelling);
}

void lb_test_names_load(LbStore *store)
{
    if (store->test_names)
        return;
    store->test_ids = g_hash_table_new(g_str_hash, g_str_equal);
    store->test_names = g_ptr_array_new();
    store->test_spellings = g_byte_array_new();
    cache_test(store, "", 0);
    const Held *held = store->held_names;
    for (guint i = 0; held && i < held->names->len; i++)
        index_test(store, held->names->pdata[i], held->spellings->data[i]);
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT id, name, spelling FROM test ORDER BY id", NULL);
    while (lb_next(store, row))
        if (cache_test(store, lb_column_text(row, 1), (uint8_t)sqlite3_column_int(row, 2)) !=
            sqlite3_column_int64(row, 0))
            lb_store_remember_failure(store, "the database is damaged: a test's name is missing");
}

static uint32_t add_test(LbStore *store, const char *name, uint8_t spelling)
{
    Held *held = store->held_names;
    if (held) {
        char *kept = g_string_chunk_insert(lb_loans_chunk(store), name);
        g_ptr_array_add(held->names, kept);
        g_byte_array_append(held->spellings, &spelling, 1);
        return index_test(store, kept, spelling);
    }
    uint32_t id = cache_test(store, name, spelling);
    lb_execute(store, "INSERT INTO test VALUES (?, ?, ?)",
               LB_VALUES(lb_int(id), lb_str(name), lb_int(spelling)));
    return id;
}

static void add_spelling(LbStore *store, uint32_t id, uint8_t spelling)
{
    store->test_spellings->data[id] |= spelling;
    if (store->held_names)
        store->held_names->spellings->data[id - 1] |= spelling;
    else
        lb_execute(store, "UPDATE test SET spelling = spelling | ? WHERE id = ?",
                   LB_VALUES(lb_int(spelling), lb_int(id)));
}

uint32_t lb_intern_test(LbStore *store, const char *name, uint8_t spelling)
{
    lb_test_names_load(store);
    /* Files list their tests in one order, so ids mostly follow each other. */
    uint32_t id = store->last_test + 1;
    if (!lb_same(lb_array_at(store->test_names, id), name))
        id = lb_store_test_id(store, name);
    if (!id)
        id = add_test(store, name, spelling);
    else if ((store->test_spellings->data[id] & spelling) != spelling)
        add_spelling(store, id, spelling);
    return store->last_test = id;
}

const GPtrArray *lb_store_test_names(LbStore *store)
{
    lb_test_names_load(store);
    return store->test_names;
}

uint32_t lb_store_test_id(LbStore *store, const char *name)
{
    lb_test_names_load(store);
    return GPOINTER_TO_UINT(g_hash_table_lookup(store->test_ids, name));
}

uint32_t lb_store_borrow_test_id(LbStore *store, const char *name)
{
    uint32_t id = lb_store_test_id(store, name);
    return id ? id : cache_test(store, name, 0);
}

int lb_compare_tests(const void *a, const void *b, void *names)
{
    void *const *by_id = ((const GPtrArray *)names)->pdata;
    return strcmp(by_id[*(const uint32_t *)a], by_id[*(const uint32_t *)b]);
}
