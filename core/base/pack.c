#include "core/base/pack.h"

#include <zstd.h>

enum { LEVEL = 1 };
#define LARGEST (UINT64_C(1) << 31)

static void free_packer(void *context)
{
    ZSTD_freeCCtx(context);
}

static void free_unpacker(void *context)
{
    ZSTD_freeDCtx(context);
}

/* Each thread keeps its contexts, since making one costs more than packing one log. */
static GPrivate packer = G_PRIVATE_INIT(free_packer);
static GPrivate unpacker = G_PRIVATE_INIT(free_unpacker);

GBytes *lb_pack(const void *data, size_t size)
{
    if (!g_private_get(&packer))
        g_private_set(&packer, ZSTD_createCCtx());
    size_t bound = ZSTD_compressBound(size);
    g_autofree void *packed = g_malloc(bound);
    size_t length = ZSTD_compressCCtx(g_private_get(&packer), packed, bound, data, size, LEVEL);
    g_assert(!ZSTD_isError(length));
    /* A copy, since shrinking in place leaves each kept log pinning a hole in the heap. */
    return g_bytes_new(packed, length);
}

void *lb_unpack(const void *packed, size_t packed_size, size_t *size)
{
    if (!g_private_get(&unpacker))
        g_private_set(&unpacker, ZSTD_createDCtx());
    unsigned long long length = ZSTD_getFrameContentSize(packed, packed_size);
    if (length > LARGEST)
        return NULL;
    g_autofree char *data = g_malloc(length + 1);
    if (ZSTD_decompressDCtx(g_private_get(&unpacker), data, length, packed, packed_size) != length)
        return NULL;
    data[length] = '\0';
    if (size)
        *size = length;
    return g_steal_pointer(&data);
}
