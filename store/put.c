#include "store/put.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "store/admit.h"
#include "store/aliases.h"
#include "store/derive.h"
#include "store/merge_cures.h"
#include "store/rows.h"
#include "store/run_rows.h"
#include "store/sql.h"

static void put_source(LbStore *store, int64_t run, const LbSource *source)
{
    uint8_t spelling = lb_format_mangles(source->format) ? LB_SPELLING_XUNIT : LB_SPELLING_TRUE;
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
        "INSERT INTO source (run, attempt, digest, name, format, facts, claims, claims_version, "
        "origin) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        LB_VALUES(lb_int(run), lb_int(source->attempt), lb_str(source->digest),
                  lb_str(source->name), lb_str(lb_format_name(source->format)),
                  lb_int(lb_intern_json(store, source->facts)), lb_bytes(claims),
                  lb_int(LB_ROWS_VERSION), lb_str(source->origin)));
}

static void note_cures(LbStore *store, const LbArrival *arrival, const GPtrArray *before)
{
    bool has_bad = false;
    LB_EACH (const LbStoredSource, source, before)
        has_bad |= lb_json_text(source->facts, "problem") != NULL;
    LB_EACH (const LbSource, source, arrival->sources)
        has_bad |= lb_json_text(source->facts, "problem") != NULL;
    if (!has_bad || !arrival->new_files)
        return;
    g_autoptr(GPtrArray) after = lb_store_sources(store, arrival->run);
    g_autoptr(LbStrings) known = lb_describe_cures(store, before);
    g_autoptr(LbStrings) cures = lb_describe_cures(store, after);
    LB_EACH (const char, cure, cures)
        if (!lb_strings_have(known, cure))
            lb_strings_add(arrival->notes, cure);
}

/* `turn` numbers the command. */
static bool put_run(LbStore *store, LbArrival *arrival, bool replace, int64_t turn, GError **error)
{
    int64_t existing = lb_find_run(store, arrival);
    g_autoptr(GPtrArray) stored = lb_store_sources(store, existing);
    g_auto(LbAdmission) admission = {0};
    if (!lb_admit(store, arrival, stored, replace, &admission, error))
        return false;
    LbReplacing replacing = admission.leaves_shards ? LB_REPLACE_SHARD : LB_REPLACE_RUN;
    arrival->run = lb_write_run(store, arrival, replace ? replacing : LB_REPLACE_NOTHING);
    arrival->new_files = admission.fresh->len;
    LB_EACH (const LbStoredSource, file, admission.replaced)
        lb_execute(store, "DELETE FROM source WHERE id = ?", LB_VALUES(lb_int(file->id)));
    LB_EACH (LbSource, source, admission.fresh) {
        put_source(store, arrival->run, source);
        lb_source_drop_claims(source);
    }
    if (!existing || admission.fresh->len || admission.replaced->len)
        lb_execute(store, "UPDATE build SET stored = ? WHERE branch = ? AND name = ?",
                   LB_VALUES(lb_int(turn), lb_str(arrival->branch), lb_str(arrival->build)));
    note_cures(store, arrival, stored);
    return true;
}

static void add_sentence(LbStrings *sentences, LbStrings *tests, const char *fate)
{
    lb_strings_sort(tests);
    g_autofree char *names = lb_strings_join(tests, ", ", 10);
    if (tests->len)
        lb_strings_printf(sentences, "%s %s: %s", lb_count(tests->len, "failure").text, fate,
                          names);
}

/* Derives the run again, and says which of its failures went. */
static void derive_arrival(LbStore *store, const LbArrival *arrival, const json_t *aliases,
                           bool replace)
{
    const LbRun run = {.id = arrival->run};
    const GPtrArray *names = lb_store_test_names(store);
    size_t count = names->len;
    g_autofree LbCell *before = lb_store_cells(store, &run, count);
    lb_derive_run(store, run.id, aliases);
    g_autofree LbCell *after = NULL;
    g_autoptr(LbStrings) gone = lb_strings_new();
    for (size_t test = 1; test < count; test++) {
        if (!lb_cell_failed(before[test]))
            continue;
        after = after ? after : lb_store_cells(store, &run, count);
        /* A name that xunit mangled may only have given way to the true one. */
        if (!lb_cell_failed(after[test]) && !json_object_get(aliases, names->pdata[test]))
            lb_strings_add(gone, names->pdata[test]);
    }
    if (replace)
        add_sentence(arrival->warnings, gone, "went with --replace");
    else
        add_sentence(arrival->notes, gone, "passed on a retry");
}

/* Their ids, as int64_t; one may come twice. */
static GArray *runs_with_mangled_names(LbStore *store)
{
    GArray *runs = g_array_new(false, false, sizeof(int64_t));
    for (LbFormat format = 0; format < LB_FORMAT_END; format++) {
        if (!lb_format_mangles(format))
            continue;
        g_autoptr(GArray) ids =
            lb_query_ints(store, "SELECT DISTINCT run FROM source WHERE format = ?",
                          LB_VALUES(lb_str(lb_format_name(format))));
        g_array_append_vals(runs, ids->data, ids->len);
    }
    return runs;
}

void lb_store_put(LbStore *store, const GPtrArray *arrivals, bool replace, LbNotifier *notifier)
{
    json_auto_t *aliases_before = lb_aliases_find(store);
    size_t known = store->test_names->len;
    g_autofree uint8_t *spellings_before = g_memdup2(store->test_spellings->data, known);
    int64_t turn = lb_execute(store, "SELECT max(stored) FROM build", NULL) + 1;
    LB_EACH (LbArrival, arrival, arrivals) {
        g_autoptr(GError) refusal = NULL;
        if (!put_run(store, arrival, replace, turn, &refusal))
            lb_notify(notifier, LB_NOTICE_ERROR, "%s", refusal->message);
    }
    json_auto_t *aliases = lb_aliases_find(store);
    bool moved = lb_aliases_moved(store, aliases_before, aliases, spellings_before, known);
    g_autoptr(GArray) changed = moved ? runs_with_mangled_names(store) : NULL;
    g_autoptr(GHashTable) derived = g_hash_table_new(g_int64_hash, g_int64_equal);
    LB_EACH (LbArrival, arrival, arrivals)
        if (arrival->run && g_hash_table_add(derived, &arrival->run))
            derive_arrival(store, arrival, aliases, replace);
    for (size_t i = 0; changed && i < changed->len; i++)
        if (g_hash_table_add(derived, &g_array_index(changed, int64_t, i)))
            lb_derive_run(store, g_array_index(changed, int64_t, i), aliases);
}
