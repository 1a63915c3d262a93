#include "core/model/log.h"

#include "core/base/pack.h"

LbLog *lb_log_new(const char *text)
{
    LbLog *log = g_new0(LbLog, 1);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    g_strlcpy(log->digest, digest, sizeof log->digest);
    log->packed = lb_pack(text, strlen(text));
    return log;
}

void lb_log_free(LbLog *log)
{
    if (log)
        g_bytes_unref(log->packed);
    g_free(log);
}
