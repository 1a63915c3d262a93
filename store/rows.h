/* Results as rows of ids, and a file's claims as one compressed value. */
#pragma once

#include "core/model/cell.h"

/* A result, or one file's claim to it. Its fields are ids, 0 for none. */
typedef struct {
    uint32_t test, reason, log, metrics;
    int32_t ms;
    LbStatus status;
} LbRow;

static inline LbRow *lb_row_at(const GArray *rows, size_t index)
{
    return &g_array_index(rows, LbRow, index);
}

static inline LbCell lb_row_cell(const LbRow *row)
{
    return lb_cell_of(row->status, lb_status_passed(row->status) && row->reason);
}

/* Stored beside each value, so that the layout can change without rewriting the old ones. */
enum { LB_ROWS_VERSION = 1 };

GArray *lb_rows_new(void);
GBytes *lb_rows_pack(const GArray *rows);
/* From the unpacked bytes. False if they are damaged or name a test at or past `test_count`. */
bool lb_rows_decode(const uint8_t *bytes, size_t size, size_t test_count, GArray *rows);
