#include "store/store.h"

#include "core/base/json.h"
#include "store/admit.h"
#include "store/aliases.h"
#include "store/intern.h"
#include "store/merge.h"
#include "store/rows.h"

/* A given date beats the clock's, and the earliest given one wins, so arrival order cannot matter.
 */
static int64_t put_build(LbStore *store, const LbArrival *arrival, bool replace)
{
    lb_execute(store,
               "INSERT INTO build (branch, name, date, dated) VALUES (?1, ?2, ?3, ?4) "
               "ON CONFLICT (branch, name) DO UPDATE SET date = ?3, dated = 1 "
               "WHERE ?4 AND (NOT dated OR ?3 < date OR ?5)",
               LB_VALUES(lb_str(arrival->branch), lb_str(arrival->build), lb_int(arrival->date),
                         lb_int(arrival->dated), lb_int(replace)));
    return lb_execute(store, "SELECT id FROM build WHERE branch = ? AND name = ?",
                      LB_VALUES(lb_str(arrival->branch), lb_str(arrival->build)));
}

static int64_t find_run(LbStore *store, const LbArrival *arrival)
{
    return lb_execute(
        store,
        "SELECT r.id FROM build b JOIN run r ON r.build = b.id WHERE b.branch = ? AND b.name = ? "
        "AND r.lane = ?",
        LB_VALUES(lb_str(arrival->branch), lb_str(arrival->build), lb_str(arrival->lane)));
}

static void declare_run(LbStore *store, int64_t run, const LbArrival *arrival, bool replace)
{
    /* A filtered retry does not make the whole first attempt partial. */
    bool first_attempt = !arrival->sources->len;
    LB_EACH (const LbSource, source, arrival->sources)
        first_attempt |= source->attempt == 1;
    lb_execute(store,
               "UPDATE run SET declared_mode = coalesce(?1, declared_mode), selector = "
               "coalesce(?2, selector), "
               "url = coalesce(?3, url), partial = ?4 OR (partial AND NOT ?5) WHERE id = ?6",
               LB_VALUES(lb_str(arrival->mode), lb_str(arrival->device), lb_str(arrival->url),
                         lb_int(arrival->partial && first_attempt),
                         lb_int(replace && first_attempt), lb_int(run)));
    if (replace && json_array_size(arrival->revisions))
        lb_execute(store, "DELETE FROM revision WHERE run = ?", LB_VALUES(lb_int(run)));
    LB_EACH_JSON (revision, arrival->revisions)
        lb_execute(store, "INSERT OR IGNORE INTO revision VALUES (?, ?, ?)",
                   LB_VALUES(lb_int(run), lb_str(json_string_value(json_array_get(revision, 0))),
                             lb_str(json_string_value(json_array_get(revision, 1)))));
}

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
    lb_execute(store,
               "INSERT INTO source (run, attempt, digest, name, format, facts, claims) VALUES (?, "
               "?, ?, ?, ?, ?, ?)",
               LB_VALUES(lb_int(run), lb_int(source->attempt), lb_str(source->digest),
                         lb_str(source->name), lb_str(lb_format_name(source->format)),
                         lb_int(lb_intern_json(store, source->facts)), lb_bytes(claims)));
}

static int64_t put_run(LbStore *store, LbArrival *arrival, bool replace, GError **error)
{
    int64_t run = find_run(store, arrival);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    g_autoptr(GArray) replaced = g_array_new(false, false, sizeof(int64_t));
    if (!lb_admit(store, arrival, run, replace, fresh, replaced, error))
        return 0;
    int64_t build = put_build(store, arrival, replace);
    if (!run)
        run = lb_insert(store, "INSERT INTO run (build, lane) VALUES (?, ?)",
                        LB_VALUES(lb_int(build), lb_str(arrival->lane)));
    declare_run(store, run, arrival, replace);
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

void lb_store_put_tree(LbStore *store, const LbArrival *build, const json_t *tree)
{
    g_autofree char *text = lb_json_dump(tree);
    LbLog *packed = lb_log_new(text);
    lb_execute(store, "REPLACE INTO tree VALUES (?, ?, ?)",
               LB_VALUES(lb_int(put_build(store, build, false)), lb_str(lb_json_text(tree, "key")),
                         lb_int(lb_intern_blob(store, packed))));
    lb_log_free(packed);
}
