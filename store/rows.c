/* Test ids are stored as zigzag differences, and durations as one more than the milliseconds, so
 * that unknown is 0. */
#include "store/rows.h"

#include "store/columns.h"

enum { TEST, STATUS, MS, REASON, LOG, METRICS, WIDTH };

GArray *lb_rows_new(void)
{
    return g_array_new(false, true, sizeof(LbRow));
}

GBytes *lb_rows_pack(const GArray *rows)
{
    g_autoptr(GArray) numbers = g_array_set_size(lb_numbers_new(), rows->len * WIDTH);
    uint32_t previous = 0;
    for (size_t i = 0; i < rows->len; i++) {
        const LbRow *row = lb_row_at(rows, i);
        uint32_t step =
            row->test >= previous ? (row->test - previous) * 2 : (previous - row->test) * 2 - 1;
        const uint32_t fields[WIDTH] = {step,        row->status, (uint32_t)row->ms + 1,
                                        row->reason, row->log,    row->metrics};
        memcpy(&g_array_index(numbers, uint32_t, i * WIDTH), fields, sizeof fields);
        previous = row->test;
    }
    return lb_columns_pack(numbers, WIDTH);
}

bool lb_rows_decode(const uint8_t *bytes, size_t size, size_t test_count, GArray *rows)
{
    g_autoptr(GArray) numbers = lb_columns_decode(bytes, size, WIDTH);
    uint32_t test = 0;
    g_array_set_size(rows, numbers ? numbers->len / WIDTH : 0);
    for (size_t i = 0; numbers && i < rows->len; i++) {
        const uint32_t *fields = lb_numbers_row(numbers, WIDTH, i);
        uint32_t step = fields[TEST];
        test = step % 2 ? test - (step / 2 + 1) : test + step / 2;
        if (test >= test_count) {
            g_array_set_size(rows, 0);
            return false;
        }
        *lb_row_at(rows, i) = (LbRow){test,
                                      fields[REASON],
                                      fields[LOG],
                                      fields[METRICS],
                                      (int32_t)(fields[MS] - 1),
                                      lb_status_of_number(fields[STATUS])};
    }
    return numbers != NULL;
}
