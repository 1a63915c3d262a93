#include "store/results.h"

#include "core/base/pack.h"
#include "store/sql.h"
#include "store/test_names.h"

#include <stdlib.h>

typedef struct {
    int64_t run;
    GBytes *packed;
    GArray *with_texts; /* rows, unpacked when one is first asked for; or NULL */
} Held;

enum { FIELDS = 7, BATCH = 32 };
#define ROW "(?,?,?,?,?,?,?)"
#define FOUR(text) text "," text "," text "," text

/* Several rows to a statement take less than half the time. */
static void write_rows(LbStore *store, int64_t run, const GArray *rows)
{
    static const char one[] = "INSERT INTO result VALUES " ROW;
    static const char many[] = "INSERT INTO result VALUES " FOUR(FOUR(ROW)) "," FOUR(FOUR(ROW));
    lb_execute(store, "DELETE FROM result WHERE run = ?", LB_VALUES(lb_int(run)));
    for (size_t done = 0; done < rows->len;) {
        size_t count = rows->len - done >= BATCH ? BATCH : 1;
        LbValue values[BATCH * FIELDS + 1];
        for (size_t i = 0; i < count; i++) {
            const LbRow *row = lb_row_at(rows, done++);
            const LbValue fields[FIELDS + 1] = {
                lb_int(run),         lb_int(row->test),
                lb_int(row->status), row->ms < 0 ? lb_id(0) : lb_int(row->ms),
                lb_id(row->reason),  lb_id(row->log),
                lb_id(row->metrics), {0}};
            memcpy(&values[i * FIELDS], fields, sizeof fields);
        }
        lb_execute(store, count == BATCH ? many : one, values);
    }
}

static void free_held(void *data)
{
    Held *held = data;
    g_bytes_unref(held->packed);
    g_clear_pointer(&held->with_texts, g_array_unref);
    g_free(held);
}

void lb_results_hold(LbStore *store)
{
    store->held_results = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_held);
}

static Held *find_held(const LbStore *store, int64_t run)
{
    return store->held_results ? g_hash_table_lookup(store->held_results, &run) : NULL;
}

void lb_results_write(LbStore *store, int64_t run, const GArray *rows)
{
    if (!store->held_results) {
        write_rows(store, run, rows);
        return;
    }
    Held *held = g_memdup2(&(Held){run, lb_rows_pack(rows), NULL}, sizeof(Held));
    g_hash_table_replace(store->held_results, &held->run, held);
}

void lb_results_release(LbStore *store, int64_t run)
{
    if (!find_held(store, run))
        return;
    g_autoptr(GArray) rows = lb_results_read(store, run);
    write_rows(store, run, rows);
    g_hash_table_remove(store->held_results, &run);
}

GArray *lb_results_read(LbStore *store, int64_t run)
{
    GArray *rows = lb_rows_new();
    size_t test_count = lb_store_test_names(store)->len, size = 0;
    const Held *held = find_held(store, run);
    if (held) {
        g_autofree uint8_t *bytes =
            lb_unpack(g_bytes_get_data(held->packed, NULL), g_bytes_get_size(held->packed), &size);
        lb_rows_decode(bytes, size, test_count, rows);
        return rows;
    }
    g_autoptr(LbCursor) row =
        lb_query(store,
                 "SELECT test, reason, log, metrics, coalesce(ms, -1), status FROM result "
                 "WHERE run = ? AND test BETWEEN 1 AND ? ORDER BY test",
                 LB_VALUES(lb_int(run), lb_int((int64_t)test_count - 1)));
    while (lb_next(store, row)) {
        LbRow result = {
            lb_column_id(row, 0),       lb_column_id(row, 1),
            lb_column_id(row, 2),       lb_column_id(row, 3),
            sqlite3_column_int(row, 4), lb_status_of_number((uint32_t)sqlite3_column_int(row, 5))};
        g_array_append_val(rows, result);
    }
    return rows;
}

static int compare_with_row(const void *test, const void *row)
{
    return LB_ORDER(*(const uint32_t *)test, ((const LbRow *)row)->test);
}

static LbRow held_texts(LbStore *store, Held *held, uint32_t test)
{
    if (!held->with_texts) {
        g_autoptr(GArray) rows = lb_results_read(store, held->run);
        held->with_texts = g_array_sized_new(false, false, sizeof(LbRow), 1);
        for (size_t i = 0; i < rows->len; i++)
            if (lb_row_at(rows, i)->reason | lb_row_at(rows, i)->log | lb_row_at(rows, i)->metrics)
                g_array_append_vals(held->with_texts, lb_row_at(rows, i), 1);
    }
    const LbRow *row = bsearch(&test, held->with_texts->data, held->with_texts->len, sizeof *row,
                               compare_with_row);
    return row ? *row : (LbRow){0};
}

LbRow lb_result_texts(LbStore *store, int64_t run, uint32_t test)
{
    Held *held = find_held(store, run);
    if (held)
        return held_texts(store, held, test);
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT reason, log, metrics FROM result WHERE run = ? AND test = ?",
                 LB_VALUES(lb_int(run), lb_int(test)));
    if (!lb_next(store, row))
        return (LbRow){0};
    return (LbRow){.reason = lb_column_id(row, 0),
                   .log = lb_column_id(row, 1),
                   .metrics = lb_column_id(row, 2)};
}
