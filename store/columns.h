/* Private to store/: a table of numbers as one compressed value. */
#pragma once

#include "core/base/base.h"

/* `numbers` holds `width` uint32_t for each row, one row after another. */
GBytes *lb_columns_pack(const GArray *numbers, size_t width);
/* The reverse, from the unpacked bytes. NULL if they are damaged. */
GArray *lb_columns_decode(const uint8_t *bytes, size_t size, size_t width);

GArray *lb_numbers_new(void);

static inline const uint32_t *lb_numbers_row(const GArray *numbers, size_t width, size_t row)
{
    return &g_array_index(numbers, uint32_t, row * width);
}
