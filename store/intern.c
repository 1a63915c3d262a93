#include "store/intern.h"

#include "core/base/json.h"
#include "store/sql.h"

typedef struct LbHeldNames {
    LbStoreStrings *strings;
    GPtrArray *names; /* from id 1 */
    GByteArray *spellings;
} Held;

static LbStoreStrings *new_strings(void)
{
    LbStoreStrings *strings = g_rc_box_new(LbStoreStrings);
    strings->chunk = g_string_chunk_new(65536);
    return strings;
}

static void clear_strings(void *strings)
{
    g_string_chunk_free(((LbStoreStrings *)strings)->chunk);
}

void lb_store_strings_release(LbStoreStrings *strings)
{
    g_rc_box_release_full(strings, clear_strings);
}

void lb_intern_hold_names(LbStore *store)
{
    store->held_names = g_new(Held, 1);
    *store->held_names = (Held){new_strings(), g_ptr_array_new(), g_byte_array_new()};
}

void lb_intern_drop_names(LbStore *store)
{
    g_autofree Held *held = g_steal_pointer(&store->held_names);
    if (!held)
        return;
    lb_store_strings_release(held->strings);
    g_ptr_array_unref(held->names);
    g_byte_array_unref(held->spellings);
}

static void prepare_caches(LbStore *store)
{
    if (store->strings)
        return;
    store->strings =
        store->held_names ? g_rc_box_acquire(store->held_names->strings) : new_strings();
    store->test_ids = g_hash_table_new(g_str_hash, g_str_equal);
    store->text_ids = g_hash_table_new(g_str_hash, g_str_equal);
    store->text_bodies = g_hash_table_new(NULL, NULL);
}

LbStoreStrings *lb_store_hold_strings(LbStore *store)
{
    prepare_caches(store);
    return g_rc_box_acquire(store->strings);
}

void lb_intern_forget(LbStore *store)
{
    g_clear_pointer(&store->test_names, g_ptr_array_unref);
    g_clear_pointer(&store->test_spellings, g_byte_array_unref);
    g_clear_pointer(&store->test_ids, g_hash_table_unref);
    g_clear_pointer(&store->text_ids, g_hash_table_unref);
    g_clear_pointer(&store->text_bodies, g_hash_table_unref);
    g_clear_pointer(&store->strings, lb_store_strings_release);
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
    return index_test(store, g_string_chunk_insert(store->strings->chunk, name), spelling);
}

void lb_intern_load_tests(LbStore *store)
{
    if (store->test_names)
        return;
    prepare_caches(store);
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
        char *kept = g_string_chunk_insert(held->strings->chunk, name);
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
    lb_intern_load_tests(store);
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

static char *cache_text(LbStore *store, uint32_t id, const char *body)
{
    /* Beside held names, a text outlives this cache, and must not be copied for each question. */
    char *kept = store->held_names ? g_string_chunk_insert_const(store->strings->chunk, body)
                                   : g_string_chunk_insert(store->strings->chunk, body);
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

const GPtrArray *lb_store_test_names(LbStore *store)
{
    lb_intern_load_tests(store);
    return store->test_names;
}

uint32_t lb_store_test_id(LbStore *store, const char *name)
{
    lb_intern_load_tests(store);
    return GPOINTER_TO_UINT(g_hash_table_lookup(store->test_ids, name));
}

uint32_t lb_store_borrow_test_id(LbStore *store, const char *name)
{
    uint32_t id = lb_store_test_id(store, name);
    return id ? id : cache_test(store, name, 0);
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
