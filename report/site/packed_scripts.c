#include "report/site/packed_scripts.h"

#define ZLIB_CONST
#include <zlib.h>

static void pack(void *data, G_GNUC_UNUSED void *unused)
{
    GString *script = data;
    uLongf size = compressBound(script->len);
    g_autofree Bytef *packed = g_malloc(size);
    compress2(packed, &size, (const Bytef *)script->str, script->len, Z_BEST_SPEED);
    g_autofree char *encoded = g_base64_encode(packed, size);
    g_string_assign(script, encoded);
}

LbPacker lb_packer_start(void)
{
    return (LbPacker){g_thread_pool_new(pack, NULL, (int)g_get_num_processors(), true, NULL),
                      g_ptr_array_new()};
}

void lb_packer_add(LbPacker *packer, GString *json)
{
    g_ptr_array_add(packer->scripts, json);
    g_thread_pool_push(packer->pool, json, NULL);
}

GPtrArray *lb_packer_finish(LbPacker *packer, const char *stem)
{
    g_thread_pool_free(packer->pool, false, true);
    for (guint i = 0; i < packer->scripts->len; i++) {
        g_autofree char *opening =
            g_strdup_printf("(window.litboardData ||= {}).%s%u = \"", stem, i);
        g_string_append(g_string_prepend(packer->scripts->pdata[i], opening), "\";\n");
    }
    return packer->scripts;
}
