/* Private to store/: a file's claims as one compressed value. */
#pragma once

#include "store/read.h"

/* Stored beside each value, so that the layout can change without rewriting the old ones. */
enum { LB_ROWS_VERSION = 1 };

GArray *lb_rows_new(void);
GBytes *lb_rows_pack(const GArray *rows);
/* From the unpacked bytes. False if they are damaged or name a test at or past `test_count`. */
bool lb_rows_decode(const uint8_t *bytes, size_t size, size_t test_count, GArray *rows);
