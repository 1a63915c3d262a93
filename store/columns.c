/* The row count, then each column as little-endian base-128 numbers, which compresses far better
 * than rows do. */
#include "store/columns.h"

#include "core/base/pack.h"

GArray *lb_numbers_new(void)
{
    return g_array_new(false, false, sizeof(uint32_t));
}

static uint8_t *put_number(uint8_t *at, uint32_t number)
{
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

GBytes *lb_columns_pack(const GArray *numbers, size_t width)
{
    enum { LONGEST_NUMBER = 5 };
    g_autofree uint8_t *bytes = g_malloc_n((size_t)numbers->len + 1, LONGEST_NUMBER);
    uint8_t *at = put_number(bytes, (uint32_t)(numbers->len / width));
    for (size_t column = 0; column < width; column++)
        for (size_t i = column; i < numbers->len; i += width)
            at = put_number(at, g_array_index(numbers, uint32_t, i));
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

GArray *lb_columns_decode(const uint8_t *bytes, size_t size, size_t width)
{
    const uint8_t *end = bytes + size;
    uint32_t rows;
    if (!take_number(&bytes, end, &rows) || rows > size / width)
        return NULL;
    g_autoptr(GArray) numbers = g_array_set_size(lb_numbers_new(), (guint)(rows * width));
    for (size_t column = 0; column < width; column++)
        for (size_t i = column; i < numbers->len; i += width)
            if (!take_number(&bytes, end, &g_array_index(numbers, uint32_t, i)))
                return NULL;
    return g_steal_pointer(&numbers);
}
