#include "store/sql.h"

#include "core/base/pack.h"

#include <errno.h>

void lb_store_remember_failure(LbStore *store, const char *cause)
{
    if (!store->failure)
        lb_fail(&store->failure, "%s: %s", store->path, cause);
}

static void check(LbStore *store, int code)
{
    if (code == SQLITE_FULL || (code == SQLITE_IOERR && sqlite3_system_errno(store->db) == EDQUOT))
        store->ran_out_of_space = true;
    if (code == SQLITE_NOTADB)
        lb_store_remember_failure(store, "not a litboard database");
    else if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE)
        lb_store_remember_failure(store, sqlite3_errmsg(store->db));
}

static int bind(LbCursor *cursor, int position, const LbValue *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(cursor, position, value->number);
    case SQLITE_TEXT:
        return sqlite3_bind_text(cursor, position, value->data, -1, SQLITE_STATIC);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(cursor, position, value->data, (uint64_t)value->number,
                                   SQLITE_STATIC);
    default:
        return sqlite3_bind_null(cursor, position);
    }
}

LbCursor *lb_query(LbStore *store, const char *sql, const LbValue *values)
{
    if (store->failure)
        return NULL;
    LbCursor *cursor = g_hash_table_lookup(store->statements, sql);
    if (!cursor) {
        check(store, sqlite3_prepare_v2(store->db, sql, -1, &cursor, NULL));
        g_hash_table_insert(store->statements, (void *)sql, cursor);
    }
    for (int i = 0; cursor && values && values[i].type; i++)
        check(store, bind(cursor, i + 1, &values[i]));
    return cursor;
}

bool lb_next(LbStore *store, LbCursor *cursor)
{
    if (store->failure)
        return false;
    int code = sqlite3_step(cursor);
    check(store, code);
    return code == SQLITE_ROW;
}

GArray *lb_query_ints(LbStore *store, const char *sql, const LbValue *values)
{
    GArray *numbers = g_array_new(false, false, sizeof(int64_t));
    g_autoptr(LbCursor) row = lb_query(store, sql, values);
    while (lb_next(store, row))
        g_array_append_vals(numbers, &(int64_t){sqlite3_column_int64(row, 0)}, 1);
    return numbers;
}

int64_t lb_execute(LbStore *store, const char *sql, const LbValue *values)
{
    g_autoptr(LbCursor) cursor = lb_query(store, sql, values);
    return lb_next(store, cursor) ? sqlite3_column_int64(cursor, 0) : 0;
}

int64_t lb_insert(LbStore *store, const char *sql, const LbValue *values)
{
    lb_execute(store, sql, values);
    return store->failure ? 0 : sqlite3_last_insert_rowid(store->db);
}

void lb_execute_script(LbStore *store, const char *script)
{
    if (!store->failure)
        check(store, sqlite3_exec(store->db, script, NULL, NULL, NULL));
}

const char *lb_column_text(LbCursor *cursor, int column)
{
    return (const char *)sqlite3_column_text(cursor, column);
}

uint32_t lb_column_id(LbCursor *cursor, int column)
{
    return (uint32_t)sqlite3_column_int64(cursor, column);
}

json_t *lb_column_json(LbCursor *cursor, int column)
{
    const char *text = lb_column_text(cursor, column);
    return text ? json_loads(text, 0, NULL) : NULL;
}

void *lb_column_unpack(LbStore *store, LbCursor *cursor, int column, size_t *size)
{
    const void *packed = sqlite3_column_blob(cursor, column);
    void *data = lb_unpack(packed, (size_t)sqlite3_column_bytes(cursor, column), size);
    if (!data)
        lb_store_remember_failure(store,
                                  "the database is damaged: a compressed value does not unpack");
    return data;
}
