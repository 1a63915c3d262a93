#include "ingest/devices/aspects.h"

void lb_device_add_listed(LbDevice *device, const LbConfig *config, const char *convention,
                          const char *list)
{
    /* A run-time warning can be glued to the last name; the names themselves are lower case. */
    g_autofree char *names =
        g_strstrip(g_strndup(list, strspn(list, "abcdefghijklmnopqrstuvwxyz0123456789_, \t")));
    if (!*names || lb_same(names, "unknown"))
        return;
    const char *prefix = lb_convention(config, convention);
    g_autofree char *family = g_strconcat(prefix, "*", NULL);
    lb_device_add_features(device, prefix, names);
    if (*prefix)
        lb_device_add_family(device, family);
}
