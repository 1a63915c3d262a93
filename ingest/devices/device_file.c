#include "ingest/devices/device_file.h"

#include "core/model/device.h"
#include "core/model/seal.h"
#include "ingest/io/decode.h"
#include "ingest/text_formats.h"

LbSource *lb_read_device_file(const char *path, const LbConfig *config, GError **error)
{
    g_autofree char *text = lb_read_text_file(path, error);
    if (!text)
        return NULL;
    g_autoptr(LbSource) source = lb_source_new(path);
    source->name = g_path_get_basename(source->path);
    if (!lb_read_device_text(&(LbReading){.config = config, .source = source}, text, error)) {
        g_prefix_error(error, "%s: ", source->path);
        return NULL;
    }
    if (!json_object_size(source->facts)) {
        lb_fail(error, "%s: it lists no feature and no device", path);
        return NULL;
    }
    lb_source_seal(source);
    return g_steal_pointer(&source);
}

GPtrArray *lb_read_devices(const char *path, const LbConfig *config, GError **error)
{
    g_autoptr(LbSource) source = lb_read_device_file(path, config, error);
    if (!source)
        return NULL;
    g_autoptr(GPtrArray) devices = lb_devices_new();
    LB_EACH_STRING (key, lb_device_facts) {
        LB_EACH_JSON (description, json_object_get(source->facts, key))
            g_ptr_array_add(devices, lb_device_from_json(description));
        if (devices->len)
            return g_steal_pointer(&devices);
    }
    lb_fail(error, "%s: it lists no device", path);
    return NULL;
}
