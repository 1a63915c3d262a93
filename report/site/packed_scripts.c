#include "report/site/packed_scripts.h"

#define ZLIB_CONST
#include <zlib.h>

struct LbPacker {
    const char *stem;
    GThreadPool *pool;
    GPtrArray *jobs;
};

typedef struct {
    LbAsset script; /* its JSON, until it is packed */
    guint number;
} Job;

LbAsset lb_asset_of(GString *text)
{
    LbAsset asset = {text, ""};
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, (gssize)text->len);
    g_strlcpy(asset.digest, digest, sizeof asset.digest);
    return asset;
}

static void pack(void *data, void *packer)
{
    Job *job = data;
    g_autoptr(GString) json = job->script.text;
    uLongf size = compressBound(json->len);
    g_autofree Bytef *packed = g_malloc(size);
    compress2(packed, &size, (const Bytef *)json->str, json->len, Z_BEST_SPEED);
    g_autofree char *encoded = g_base64_encode(packed, size);
    GString *script = g_string_new(NULL);
    g_string_printf(script, "(window.litboardData ||= {}).%s%u = \"", ((LbPacker *)packer)->stem,
                    job->number);
    job->script = lb_asset_of(g_string_append(g_string_append(script, encoded), "\";\n"));
}

LbPacker *lb_packer_new(const char *stem)
{
    LbPacker *packer = g_new(LbPacker, 1);
    *packer =
        (LbPacker){stem, g_thread_pool_new(pack, packer, (int)g_get_num_processors(), true, NULL),
                   g_ptr_array_new_with_free_func(g_free)};
    return packer;
}

void lb_packer_add(LbPacker *packer, GString *json)
{
    Job *job = g_memdup2(&(Job){{json, ""}, packer->jobs->len}, sizeof(Job));
    g_ptr_array_add(packer->jobs, job);
    g_thread_pool_push(packer->pool, job, NULL);
}

GPtrArray *lb_packer_finish(LbPacker *packer)
{
    g_thread_pool_free(packer->pool, false, true);
    GPtrArray *scripts = packer->jobs;
    g_free(packer);
    return scripts;
}
