#include "store/space.h"

#include "store/read.h"
#include "store/sql.h"

static void mark(LbStore *store, const char *sql, GHashTable *marked, uint32_t id)
{
    if (id && g_hash_table_add(marked, GUINT_TO_POINTER(id)))
        lb_execute(store, sql, LB_VALUES(lb_int(id)));
}

/* A whole run's results refer only to what its claims do. Those are compressed, so SQL cannot see
 * them: their ids go into two temporary tables. */
static void mark_claimed(LbStore *store)
{
    static const char keep_text[] = "INSERT INTO kept_text VALUES (?)",
                      keep_blob[] = "INSERT INTO kept_blob VALUES (?)";
    g_autoptr(GHashTable) texts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) blobs = g_hash_table_new(NULL, NULL);
    g_autoptr(LbCursor) run = lb_query(store, "SELECT id FROM run WHERE NOT pruned", NULL);
    while (lb_next(store, run)) {
        g_autoptr(GPtrArray) sources = lb_store_sources(store, sqlite3_column_int64(run, 0));
        LB_EACH (const LbStoredSource, source, sources) {
            for (size_t i = 0; i < source->claims->len; i++) {
                mark(store, keep_text, texts, lb_row_at(source->claims, i)->reason);
                mark(store, keep_text, texts, lb_row_at(source->claims, i)->metrics);
                mark(store, keep_blob, blobs, lb_row_at(source->claims, i)->log);
            }
        }
    }
}

bool lb_store_sweep(LbStore *store, int64_t most)
{
    static const char *const deletions[] = {
        "DELETE FROM text WHERE id IN (SELECT id FROM text WHERE id NOT IN ("
        "  SELECT id FROM kept_text UNION SELECT facts FROM source"
        "  UNION SELECT description FROM device"
        "  UNION SELECT x.reason FROM run r CROSS JOIN result x ON x.run = r.id"
        "  WHERE r.pruned AND x.reason IS NOT NULL) LIMIT ?)",
        "DELETE FROM blob WHERE id IN (SELECT id FROM blob WHERE id NOT IN ("
        "  SELECT id FROM kept_blob UNION SELECT facts FROM tree) LIMIT ?)",
        NULL};
    lb_execute_script(store, "CREATE TEMP TABLE kept_text (id INTEGER PRIMARY KEY);"
                             "CREATE TEMP TABLE kept_blob (id INTEGER PRIMARY KEY)");
    mark_claimed(store);
    bool more = false;
    LB_EACH_STRING (sql, deletions) {
        lb_execute(store, sql, LB_VALUES(lb_int(most)));
        more |= sqlite3_changes(store->db) >= most;
    }
    lb_execute_script(store,
                      "DELETE FROM disable_list WHERE facts NOT IN (SELECT facts FROM tree);"
                      "DELETE FROM disable WHERE list NOT IN (SELECT facts FROM disable_list);"
                      "DROP TABLE kept_text; DROP TABLE kept_blob");
    return more;
}

bool lb_store_trim(LbStore *store, int64_t most)
{
    int64_t before = lb_store_bytes(store);
    g_autofree char *pragma =
        g_strdup_printf("PRAGMA incremental_vacuum(%d)", (int)MIN(most, G_MAXINT));
    lb_execute_script(store, pragma);
    return lb_store_bytes(store) < before && lb_store_has_free_pages(store);
}

bool lb_store_has_free_pages(LbStore *store)
{
    return lb_execute(store, "PRAGMA freelist_count", NULL);
}

bool lb_store_compact(LbStore *store, GError **error)
{
    store->ran_out_of_space = false;
    lb_execute_script(store, "VACUUM");
    if (!store->failure)
        return true;
    g_propagate_prefixed_error(error, g_steal_pointer(&store->failure),
                               "pruned, but the space was not given back: ");
    return false;
}

int64_t lb_store_bytes(LbStore *store)
{
    return lb_execute(store, "PRAGMA page_count", NULL) *
           lb_execute(store, "PRAGMA page_size", NULL);
}
