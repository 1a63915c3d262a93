#include "store/read.h"

#include "store/joins.h"
#include "store/results.h"
#include "store/sql.h"

LbCell *lb_store_reported_cells(LbStore *store, const LbRun *run, size_t count)
{
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT cells FROM vector WHERE run = ?", LB_VALUES(lb_int(run->id)));
    size_t size = 0;
    LbCell *cells = lb_next(store, row) ? lb_column_unpack(store, row, 0, &size) : NULL;
    cells = g_realloc(cells, count + 1);
    if (size < count)
        memset(cells + size, 0, count - size);
    return cells;
}

/* Where a run has one row under two names, the worst status wins. */
LbCell *lb_store_cells(LbStore *store, const LbRun *run, size_t count)
{
    const LbJoins *joins = lb_joins_of(store);
    if (!joins)
        return lb_store_reported_cells(store, run, count);
    g_autofree LbCell *reported = lb_store_reported_cells(store, run, count);
    LbCell *cells = g_new0(LbCell, count + 1);
    for (uint32_t stored = 1; stored < count; stored++) {
        uint32_t row = lb_cell_listed(reported[stored]) ? lb_joins_row(joins, run, stored) : 0;
        if (row && (!lb_cell_listed(cells[row]) ||
                    lb_cell_status(reported[stored]) < lb_cell_status(cells[row])))
            cells[row] = reported[stored];
    }
    return cells;
}

static int compare_rows(const void *a, const void *b)
{
    const LbRow *left = a, *right = b;
    return left->test != right->test ? LB_ORDER(left->test, right->test)
                                     : LB_ORDER(left->status, right->status);
}

static void join_rows(const LbJoins *joins, const LbRun *run, GArray *rows)
{
    for (size_t i = 0; i < rows->len; i++)
        lb_row_at(rows, i)->test = lb_joins_row(joins, run, lb_row_at(rows, i)->test);
    g_array_sort(rows, compare_rows);
    guint kept = 0;
    for (size_t i = 0; i < rows->len; i++)
        if (lb_row_at(rows, i)->test != (kept ? lb_row_at(rows, kept - 1)->test : 0))
            *lb_row_at(rows, kept++) = *lb_row_at(rows, i);
    g_array_set_size(rows, kept);
}

GArray *lb_store_rows(LbStore *store, const LbRun *run)
{
    GArray *rows = lb_results_read(store, run->id);
    if (lb_joins_of(store))
        join_rows(lb_joins_of(store), run, rows);
    return rows;
}

/* Of the first name that the run has the row under, and that has any. */
static LbRow result_texts(LbStore *store, const LbRun *run, uint32_t test)
{
    const LbJoins *joins = lb_joins_of(store);
    LbRow found = {0};
    for (uint32_t stored = test; stored && !(found.reason | found.log | found.metrics);
         stored = joins && stored < joins->reported->len ? joins->next[stored] : 0)
        if (lb_joins_row(joins, run, stored))
            found = lb_result_texts(store, run->id, stored);
    return found;
}

uint32_t lb_store_reason(LbStore *store, const LbRun *run, uint32_t test)
{
    return result_texts(store, run, test).reason;
}

uint32_t lb_store_log(LbStore *store, const LbRun *run, uint32_t test)
{
    return result_texts(store, run, test).log;
}

uint32_t lb_store_metrics(LbStore *store, const LbRun *run, uint32_t test)
{
    return result_texts(store, run, test).metrics;
}

int64_t lb_store_duration(LbStore *store, const LbRun *run)
{
    if (!run->part)
        return run->ms;
    g_autoptr(GArray) rows = lb_store_rows(store, run);
    int64_t ms = 0;
    for (size_t i = 0; i < rows->len; i++)
        ms += MAX(lb_row_at(rows, i)->ms, 0);
    return ms;
}

GArray *lb_store_device_ids(LbStore *store, const LbRun *run)
{
    GArray *ids = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT description FROM device WHERE run = ? ORDER BY position",
                 LB_VALUES(lb_int(run->id)));
    while (lb_next(store, row))
        g_array_append_vals(ids, &(uint32_t){lb_column_id(row, 0)}, 1);
    return ids;
}

GPtrArray *lb_store_devices(LbStore *store, const LbRun *run)
{
    GPtrArray *devices = lb_devices_new();
    g_autoptr(GArray) ids = lb_store_device_ids(store, run);
    for (size_t i = 0; i < ids->len; i++) {
        json_auto_t *description = lb_store_json(store, g_array_index(ids, uint32_t, i));
        g_ptr_array_add(devices, lb_device_from_json(description));
    }
    return devices;
}

GPtrArray *lb_store_revisions(LbStore *store, const LbRun *run)
{
    GPtrArray *revisions = lb_revisions_new();
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT repository, sha FROM revision WHERE run = ? ORDER BY 1, 2",
                 LB_VALUES(lb_int(run->id)));
    while (lb_next(store, row))
        lb_revisions_add(revisions, lb_column_text(row, 0), lb_column_text(row, 1));
    return revisions;
}
