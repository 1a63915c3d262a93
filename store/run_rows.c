#include "store/run_rows.h"

#include "core/base/json.h"
#include "core/base/pack.h"
#include "store/sql.h"

/* The earliest given date wins, and beats the clock's, so arrival order cannot matter. */
int64_t lb_write_build(LbStore *store, const LbArrival *arrival, bool replace)
{
    lb_execute(store,
               "INSERT INTO build (branch, name, date, dated) VALUES (?1, ?2, ?3, ?4) "
               "ON CONFLICT (branch, name) DO UPDATE SET date = ?3, dated = 1 "
               "WHERE ?4 AND (NOT dated OR ?3 < date OR ?5)",
               LB_VALUES(lb_str(arrival->branch), lb_str(arrival->build), lb_int(arrival->date),
                         lb_int(arrival->dated), lb_int(replace)));
    return lb_execute(store,
                      "UPDATE build SET pruned = 0 WHERE branch = ? AND name = ? RETURNING id",
                      LB_VALUES(lb_str(arrival->branch), lb_str(arrival->build)));
}

int64_t lb_find_run(LbStore *store, const LbArrival *arrival)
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
               "UPDATE run SET declared_mode = coalesce(?1, declared_mode), "
               "selector = coalesce(?2, selector), url = coalesce(?3, url), "
               "partial = ?4 OR (partial AND NOT ?5) WHERE id = ?6",
               LB_VALUES(lb_str(arrival->mode), lb_str(arrival->device), lb_str(arrival->url),
                         lb_int(arrival->partial && first_attempt),
                         lb_int(replace && first_attempt), lb_int(run)));
    /* Results that stay were still made from their own revision. */
    if (replace && arrival->revisions->len && lb_arrival_has_results(arrival))
        lb_execute(store, "DELETE FROM revision WHERE run = ?", LB_VALUES(lb_int(run)));
    LB_EACH (const LbRevision, revision, arrival->revisions)
        lb_execute(store, "INSERT OR IGNORE INTO revision VALUES (?, ?, ?)",
                   LB_VALUES(lb_int(run), lb_str(revision->repository), lb_str(revision->commit)));
}

int64_t lb_write_run(LbStore *store, const LbArrival *arrival, LbReplacing replacing)
{
    /* A trace is partial only in that most of it is gone. */
    int64_t run = lb_execute(
        store,
        "INSERT INTO run (build, lane) VALUES (?, ?) ON CONFLICT (build, lane) DO UPDATE "
        "SET partial = partial AND pruned <> ?, pruned = 0 RETURNING id",
        LB_VALUES(lb_int(lb_write_build(store, arrival, replacing != LB_REPLACE_NOTHING)),
                  lb_str(arrival->lane), lb_int(LB_TRACE)));
    declare_run(store, run, arrival, replacing == LB_REPLACE_RUN);
    return run;
}

static char *counts_text(const int64_t *counts)
{
    json_auto_t *json = lb_counts_to_json(counts);
    return json_object_size(json) ? lb_json_dump(json) : NULL;
}

void lb_write_totals(LbStore *store, int64_t run, const LbRun *totals)
{
    g_autofree char *counts = counts_text(totals->counts);
    g_autofree char *unnamed = counts_text(totals->unnamed);
    json_auto_t *signs = lb_signs_to_json(&totals->signs);
    g_autofree char *signs_text = signs ? lb_json_dump(signs) : NULL;
    lb_execute(
        store,
        "UPDATE run SET mode = ?, problem = ?, outputs = ?, tests = ?, executed = ?, failed = ?, "
        "hollow = ?, ms = ?, counts = ?, unnamed = ?, signs = ? WHERE id = ?",
        LB_VALUES(lb_str(lb_mode_name(totals->mode)), lb_str(totals->problem),
                  lb_int(totals->outputs), lb_int(totals->tests), lb_int(totals->executed),
                  lb_int(totals->failed), lb_int(totals->hollow), lb_int(totals->ms),
                  lb_str(counts), lb_str(unnamed), lb_str(signs_text), lb_int(run)));
}

void lb_write_devices(LbStore *store, int64_t run, const GPtrArray *devices)
{
    lb_execute(store, "DELETE FROM device WHERE run = ?", LB_VALUES(lb_int(run)));
    for (guint i = 0; i < devices->len; i++) {
        json_auto_t *description = lb_device_to_json(devices->pdata[i]);
        lb_execute(store, "INSERT INTO device VALUES (?, ?, ?)",
                   LB_VALUES(lb_int(run), lb_int(i), lb_int(lb_intern_json(store, description))));
    }
}

void lb_write_cells(LbStore *store, int64_t run, const LbCell *cells, size_t count)
{
    g_autoptr(GBytes) packed = lb_pack(cells, count);
    lb_execute(store, "DELETE FROM reach WHERE run = ?", LB_VALUES(lb_int(run)));
    lb_execute(store, "REPLACE INTO vector VALUES (?, ?)",
               LB_VALUES(lb_int(run), lb_bytes(packed)));
}
