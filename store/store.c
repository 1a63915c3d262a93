#include "store/store.h"

#include "core/base/text.h"
#include "store/joins.h"
#include "store/loans.h"
#include "store/results.h"
#include "store/test_names.h"
#include "store/texts.h"
#include "store/upgrade.h"

enum { BUSY_TIMEOUT_MS = 120 * 1000 };

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

LbStore *lb_store_open(const char *path, LbAccess access, GError **error)
{
    g_autoptr(LbStore) store = g_new0(LbStore, 1);
    store->in_memory = access == LB_ACCESS_MEMORY;
    store->path = lb_text_line(store->in_memory ? "the results given" : path);
    store->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    if (store->in_memory) {
        lb_test_names_hold(store);
        lb_results_hold(store);
    }
    if (access == LB_ACCESS_READ && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        lb_fail(error, "%s: no such database; run 'litboard ingest PATH' first", path);
        return NULL;
    }
    /* An absolute name keeps SQLite from reading ":memory:" or "file:" as anything but a file.
     * A reader asks for write access too: it may have to roll back what a killed writer left. */
    g_autofree char *name =
        store->in_memory ? g_strdup(":memory:") : g_canonicalize_filename(path, NULL);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                (access == LB_ACCESS_READ ? 0 : SQLITE_OPEN_CREATE);
    if (sqlite3_open_v2(name, &store->db, flags, NULL) != SQLITE_OK) {
        lb_fail(error, "%s: cannot open the database: %s", path,
                g_strerror(sqlite3_system_errno(store->db)));
        return NULL;
    }
    sqlite3_busy_timeout(store->db, BUSY_TIMEOUT_MS);
    /* Readers go on until the commit itself, unless a writer has changed more pages than this. */
    lb_execute_script(store, "PRAGMA cache_spill = 16384; PRAGMA secure_delete = FAST");
    return g_steal_pointer(&store);
}

static void forget_caches(LbStore *store)
{
    lb_joins_forget(store);
    lb_test_names_forget(store);
    lb_texts_forget(store);
    /* Held names are among the loans. */
    if (!store->held_names)
        g_clear_pointer(&store->strings, lb_store_strings_release);
}

void lb_store_close(LbStore *store)
{
    if (!store)
        return;
    forget_caches(store);
    lb_test_names_drop_held(store);
    g_clear_pointer(&store->strings, lb_store_strings_release);
    g_clear_pointer(&store->held_results, g_hash_table_unref);
    g_hash_table_unref(store->statements);
    sqlite3_close(store->db);
    g_clear_error(&store->failure);
    g_free(store->path);
    g_free(store);
}

static void switch_connection(LbStore *store, sqlite3 *db)
{
    g_hash_table_remove_all(store->statements);
    store->db = db;
}

/* A reader must leave an older file as it is, so it upgrades a temporary copy and reads that. */
static void read_from_copy(LbStore *store)
{
    sqlite3 *copy = NULL;
    sqlite3_open_v2("", &copy, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3_backup *backup = sqlite3_backup_init(copy, "main", store->db, "main");
    int code = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy);
    sqlite3_backup_finish(backup);
    if (code != SQLITE_DONE) {
        g_autofree char *cause =
            g_strdup_printf("cannot make the temporary copy that reading an older format needs: %s",
                            sqlite3_errstr(code));
        lb_store_remember_failure(store, cause);
    }
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    store->original = store->db;
    switch_connection(store, copy);
    lb_execute_script(store, "BEGIN");
}

static void drop_copy(LbStore *store)
{
    sqlite3 *copy = store->db;
    switch_connection(store, g_steal_pointer(&store->original));
    sqlite3_close(copy);
}

/* Under the lock, or two first writers would both create the schema. */
static void check_format(LbStore *store, bool writing)
{
    int64_t application = lb_execute(store, "PRAGMA application_id", NULL);
    int64_t version = lb_execute(store, "PRAGMA user_version", NULL);
    bool blank =
        !application && !version && !lb_execute(store, "SELECT count(*) FROM sqlite_master", NULL);
    if (!blank && (application != LB_APPLICATION_ID || version < 1)) {
        lb_store_remember_failure(store, "not a litboard database");
    } else if (version > lb_format_version()) {
        g_autofree char *cause = g_strdup_printf(
            "written by a newer litboard (format version %d; this one reads up to %d)",
            (int)version, (int)lb_format_version());
        lb_store_remember_failure(store, cause);
    } else if (blank && !writing && !store->in_memory) {
        lb_store_remember_failure(store, "holds no results yet; run 'litboard ingest PATH' first");
    } else if (version < lb_format_version()) {
        if (!writing && !store->in_memory)
            read_from_copy(store);
        lb_upgrade(store, version);
    }
}

bool lb_store_begin(LbStore *store, bool writing, GError **error)
{
    store->ran_out_of_space = false;
    /* Only a new file takes this up. It can then shrink without room for a copy. */
    if (writing && !store->in_memory && !lb_execute(store, "PRAGMA page_count", NULL))
        lb_execute_script(store, "PRAGMA auto_vacuum = INCREMENTAL");
    lb_execute_script(store, writing ? "BEGIN IMMEDIATE" : "BEGIN");
    check_format(store, writing);
    return !store->failure || lb_store_end(store, error);
}

bool lb_store_end(LbStore *store, GError **error)
{
    if (store->original)
        drop_copy(store);
    else
        lb_execute_script(store, "COMMIT");
    forget_caches(store);
    if (!store->failure)
        return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    g_propagate_error(error, g_steal_pointer(&store->failure));
    return false;
}

bool lb_store_has_failed(const LbStore *store)
{
    return store->failure != NULL;
}

bool lb_store_ran_out_of_space(const LbStore *store)
{
    return store->ran_out_of_space;
}
