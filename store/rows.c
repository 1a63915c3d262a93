/* The row count, then each field as a column of little-endian base-128 numbers, which compresses
 * far better than rows do. Test ids are zigzag differences; durations are one more than the
 * milliseconds, so that unknown is 0. */
#include "store/rows.h"

#include "core/base/pack.h"

enum { TEST, STATUS, MS, REASON, LOG, METRICS, COLUMNS };

GArray *lb_rows_new(void)
{
    return g_array_new(false, true, sizeof(LbRow));
}

static uint8_t *put_number(uint8_t *at, uint32_t number)
{
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

GBytes *lb_rows_pack(const GArray *rows)
{
    enum { LONGEST_NUMBER = 5 };
    g_autofree uint8_t *bytes = g_malloc_n((size_t)rows->len * COLUMNS + 1, LONGEST_NUMBER);
    uint8_t *at = put_number(bytes, rows->len);
    for (int column = 0; column < COLUMNS; column++) {
        uint32_t previous = 0;
        for (size_t i = 0; i < rows->len; i++) {
            const LbRow *row = lb_row_at(rows, i);
            uint32_t step =
                row->test >= previous ? (row->test - previous) * 2 : (previous - row->test) * 2 - 1;
            const uint32_t fields[COLUMNS] = {step,        row->status, (uint32_t)row->ms + 1,
                                              row->reason, row->log,    row->metrics};
            at = put_number(at, fields[column]);
            previous = row->test;
        }
    }
    return lb_pack(bytes, (size_t)(at - bytes));
}

static bool take_number(const uint8_t **at, const uint8_t *end, uint32_t *number)
{
    *number = 0;
    for (int shift = 0; *at < end && shift < 32; shift += 7) {
        uint8_t byte = *(*at)++;
        *number |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static void set_field(LbRow *row, int column, uint32_t number, uint32_t previous_test)
{
    if (column == TEST)
        row->test = number % 2 ? previous_test - (number / 2 + 1) : previous_test + number / 2;
    else if (column == STATUS)
        row->status = lb_cell_status((LbCell)number);
    else if (column == MS)
        row->ms = (int32_t)(number - 1);
    else
        *(column == REASON ? &row->reason : column == LOG ? &row->log : &row->metrics) = number;
}

bool lb_rows_decode(const uint8_t *bytes, size_t size, size_t test_count, GArray *rows)
{
    const uint8_t *end = bytes + size;
    uint32_t count, number;
    if (!take_number(&bytes, end, &count) || count > size)
        return false;
    g_array_set_size(rows, count);
    for (int column = 0; column < COLUMNS; column++) {
        for (size_t i = 0; i < count; i++) {
            LbRow *row = lb_row_at(rows, i);
            bool read = take_number(&bytes, end, &number);
            set_field(row, column, number, i ? row[-1].test : 0);
            if (!read || row->test >= test_count) {
                g_array_set_size(rows, 0);
                return false;
            }
        }
    }
    return true;
}
