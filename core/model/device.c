#include "core/model/device.h"

#include "core/base/json.h"
#include "core/base/text.h"

LbDevice *lb_device_new(const char *selector)
{
    LbDevice *device = g_new0(LbDevice, 1);
    device->selector = g_strdup(selector ? selector : "");
    device->features = lb_table_new(NULL);
    device->families = lb_strings_new();
    return device;
}

void lb_device_free(LbDevice *device)
{
    if (!device)
        return;
    g_free(device->selector);
    g_free(device->name);
    g_free(device->driver);
    g_free(device->platform);
    g_free(device->vendor);
    g_free(device->api);
    g_hash_table_unref(device->features);
    g_ptr_array_unref(device->families);
    g_free(device);
}

GPtrArray *lb_devices_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)lb_device_free);
}

void lb_device_add_features(LbDevice *device, const char *prefix, const char *list)
{
    g_auto(GStrv) words = lb_text_split(list, ", \t");
    LB_EACH_STRING (word, words)
        g_hash_table_add(device->features, g_strconcat(prefix, word, NULL));
}

void lb_device_add_family(LbDevice *device, const char *glob)
{
    lb_strings_add_once(device->families, glob);
}

bool lb_feature_in_family(const char *feature, const char *family)
{
    return strpbrk(family, "*?") ? g_pattern_match_simple(family, feature)
                                 : lb_same(family, feature);
}

bool lb_device_settles(const LbDevice *device, const char *feature)
{
    LB_EACH (const char, family, device->families)
        if (lb_feature_in_family(feature, family))
            return true;
    return false;
}

LbTruth lb_device_has(const LbDevice *device, const char *feature)
{
    if (g_hash_table_contains(device->features, feature))
        return LB_TRUE;
    return device->complete || lb_device_settles(device, feature) ? LB_FALSE : LB_UNKNOWN;
}

static gboolean matches_pattern(void *feature, G_GNUC_UNUSED void *value, void *pattern)
{
    return g_regex_match(pattern, feature, 0, NULL);
}

LbTruth lb_device_lookup(const LbExpr *atom, const void *device)
{
    GHashTable *features = ((const LbDevice *)device)->features;
    if (atom->pattern && g_hash_table_find(features, matches_pattern, atom->pattern))
        return LB_TRUE;
    return lb_device_has(device, atom->name);
}

json_t *lb_device_to_json(const LbDevice *device)
{
    json_t *json =
        json_pack("{s:s, s:s?, s:s?, s:b, s:[], s:o}", "selector", device->selector, "name",
                  device->name, "driver", device->driver, "complete", device->complete, "features",
                  "families", lb_strings_json(device->families));
    if (device->platform)
        lb_json_set_text(json, "platform", device->platform);
    if (device->vendor)
        lb_json_set_text(json, "vendor", device->vendor);
    if (device->api)
        lb_json_set_text(json, "api", device->api);
    g_autoptr(GPtrArray) features = lb_sorted_keys(device->features);
    LB_EACH (const char, feature, features)
        lb_json_add_text(lb_json_list(json, "features"), feature);
    lb_json_sort_texts(lb_json_list(json, "families"));
    return json;
}

LbDevice *lb_device_from_json(const json_t *json)
{
    LbDevice *device = lb_device_new(lb_json_text(json, "selector"));
    device->name = g_strdup(lb_json_text(json, "name"));
    device->driver = g_strdup(lb_json_text(json, "driver"));
    device->platform = g_strdup(lb_json_text(json, "platform"));
    device->api = g_strdup(lb_json_text(json, "api"));
    device->vendor = g_strdup(lb_json_text(json, "vendor"));
    device->complete = lb_json_flag(json, "complete");
    LB_EACH_JSON (feature, json_object_get(json, "features"))
        lb_device_add_features(device, "", json_string_value(feature));
    LB_EACH_JSON (family, json_object_get(json, "families"))
        if (json_is_string(family))
            lb_device_add_family(device, json_string_value(family));
    return device;
}

char *lb_device_label(const LbDevice *device)
{
    if (device->name && *device->selector)
        return g_strdup_printf("%s (%s)", device->name, device->selector);
    if (device->name && device->platform)
        return g_strdup_printf("%s (%s)", device->name, device->platform);
    return g_strdup(*device->selector ? device->selector : device->name);
}
