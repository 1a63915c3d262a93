/* Private to store/: the connection, and statements with bound values. */
#pragma once

#include "core/base/base.h"
#include "store/handle.h"

#include <sqlite3.h>

struct LbStore {
    sqlite3 *db;
    sqlite3 *original; /* while `db` is an upgraded copy of it */
    char *path;
    bool in_memory;
    bool ran_out_of_space; /* since the last transaction began */
    GError *failure;
    GHashTable *statements; /* by the address of their text */
    /* A store in memory holds its two largest tables here. See test_names.c and results.c. */
    struct LbHeldNames *held_names;
    GHashTable *held_results;
    /* These last for one transaction, since another process may write between two. */
    struct LbStoreStrings *strings;
    GPtrArray *test_names;
    GByteArray *test_spellings;
    GHashTable *test_ids, *text_ids, *text_bodies;
    uint32_t last_test; /* the id that lb_intern_test last gave */
    struct LbJoins *joins;
};

typedef struct {
    int type;
    int64_t number;
    const void *data;
} LbValue;

static inline LbValue lb_int(int64_t number)
{
    return (LbValue){SQLITE_INTEGER, number, NULL};
}

/* Id 0 is NULL. */
static inline LbValue lb_id(int64_t id)
{
    return (LbValue){id ? SQLITE_INTEGER : SQLITE_NULL, id, NULL};
}

static inline LbValue lb_str(const char *text)
{
    return (LbValue){text ? SQLITE_TEXT : SQLITE_NULL, 0, text};
}

static inline LbValue lb_bytes(GBytes *bytes)
{
    return (LbValue){SQLITE_BLOB, (int64_t)g_bytes_get_size(bytes), g_bytes_get_data(bytes, NULL)};
}

#define LB_VALUES(...) ((const LbValue[]){__VA_ARGS__, {0}})

typedef sqlite3_stmt LbCursor;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbCursor, sqlite3_reset)

/* `sql` must outlive the store, and have one cursor open at a time. `values` may be NULL. */
LbCursor *lb_query(LbStore *store, const char *sql, const LbValue *values);
bool lb_next(LbStore *store, LbCursor *cursor);
/* The first column of every row, as int64_t. */
GArray *lb_query_ints(LbStore *store, const char *sql, const LbValue *values);

/* Runs a statement and returns the first column of its first row, or 0. */
int64_t lb_execute(LbStore *store, const char *sql, const LbValue *values);
/* Runs an INSERT and returns the new row's id. */
int64_t lb_insert(LbStore *store, const char *sql, const LbValue *values);
void lb_execute_script(LbStore *store, const char *script);

const char *lb_column_text(LbCursor *cursor, int column);
uint32_t lb_column_id(LbCursor *cursor, int column);
/* NULL if the column is NULL, or no JSON. */
json_t *lb_column_json(LbCursor *cursor, int column);
/* A zstd column's content, or NULL after remembering that the database is damaged. */
void *lb_column_unpack(LbStore *store, LbCursor *cursor, int column, size_t *size);

/* Only a transaction's first failure is kept; see store.h. */
void lb_store_remember_failure(LbStore *store, const char *cause);
