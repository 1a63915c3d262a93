/* zstd, for logs, claims, status vectors and trees. */
#pragma once

#include "core/base/base.h"

GBytes *lb_pack(const void *data, size_t size);
/* The bytes followed by a NUL that `size` does not count, or NULL if they are damaged. */
void *lb_unpack(const void *packed, size_t packed_size, size_t *size);
