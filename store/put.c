#include "store/put.h"

#include "core/base/json.h"
#include "store/admit.h"
#include "store/aliases.h"
#include "store/derive.h"
#include "store/intern.h"
#include "store/rows.h"
#include "store/run_rows.h"
#include "store/sql.h"

static void put_source(LbStore *store, int64_t run, const LbSource *source)
{
    uint8_t spelling = source->format == LB_FORMAT_LIT_XUNIT ? LB_SPELLING_XUNIT : LB_SPELLING_TRUE;
    g_autoptr(GArray) rows = lb_rows_new();
    g_array_set_size(rows, source->claims->len);
    for (size_t i = 0; i < source->claims->len; i++) {
        const LbClaim *claim = lb_source_claim(source, i);
        LbRow *row = lb_row_at(rows, i);
        row->test = lb_intern_test(store, claim->name, spelling);
        row->reason = lb_intern_text(store, claim->reason);
        row->log = lb_intern_blob(store, claim->log);
        row->metrics = lb_intern_text(store, claim->metrics);
        row->ms = claim->ms;
        row->status = claim->status;
    }
    g_autoptr(GBytes) claims = lb_rows_pack(rows);
    lb_execute(
        store,
        "INSERT INTO source (run, attempt, digest, name, format, facts, claims, claims_version) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        LB_VALUES(lb_int(run), lb_int(source->attempt), lb_str(source->digest),
                  lb_str(source->name), lb_str(lb_format_name(source->format)),
                  lb_int(lb_intern_json(store, source->facts)), lb_bytes(claims),
                  lb_int(LB_ROWS_VERSION)));
}

static int64_t put_run(LbStore *store, LbArrival *arrival, bool replace, GError **error)
{
    int64_t run = lb_find_run(store, arrival);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    g_autoptr(GArray) replaced = g_array_new(false, false, sizeof(int64_t));
    if (!lb_admit(store, arrival, run, replace, fresh, replaced, error))
        return 0;
    run = lb_write_run(store, arrival, replace);
    for (size_t i = 0; i < replaced->len; i++)
        lb_execute(store, "DELETE FROM source WHERE id = ?",
                   LB_VALUES(lb_int(g_array_index(replaced, int64_t, i))));
    LB_EACH (const LbSource, source, fresh)
        put_source(store, run, source);
    arrival->run = run;
    arrival->new_files = fresh->len;
    return run;
}

void lb_store_put(LbStore *store, const GPtrArray *arrivals, bool replace, LbNotifier *notifier)
{
    json_auto_t *aliases_before = lb_aliases_find(store);
    size_t known = store->test_names->len;
    g_autofree uint8_t *spellings_before = g_memdup2(store->test_spellings->data, known);
    g_autoptr(GArray) changed = g_array_new(false, false, sizeof(int64_t));
    LB_EACH (LbArrival, arrival, arrivals) {
        g_autoptr(GError) refusal = NULL;
        if (!put_run(store, arrival, replace, &refusal) && refusal)
            lb_notify(notifier, LB_NOTICE_ERROR, "%s", refusal->message);
    }
    json_auto_t *aliases = lb_aliases_find(store);
    if (lb_aliases_moved(store, aliases_before, aliases, spellings_before, known)) {
        g_autoptr(LbCursor) row =
            lb_query(store, "SELECT DISTINCT run FROM source WHERE format = ?",
                     LB_VALUES(lb_str(lb_format_name(LB_FORMAT_LIT_XUNIT))));
        while (lb_next(store, row))
            g_array_append_vals(changed, &(int64_t){sqlite3_column_int64(row, 0)}, 1);
    }
    g_autoptr(GHashTable) derived = g_hash_table_new(g_int64_hash, g_int64_equal);
    LB_EACH (LbArrival, arrival, arrivals)
        if (arrival->run && g_hash_table_add(derived, &arrival->run))
            arrival->overruled = lb_derive_run(store, arrival->run, aliases);
    for (size_t i = 0; i < changed->len; i++)
        if (g_hash_table_add(derived, &g_array_index(changed, int64_t, i)))
            lb_derive_run(store, g_array_index(changed, int64_t, i), aliases);
}
