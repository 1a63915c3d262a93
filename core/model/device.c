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

void lb_device_absorb(LbDevice *device, const LbDevice *other)
{
    if (!device->name)
        device->name = g_strdup(other->name);
    if (!device->driver)
        device->driver = g_strdup(other->driver);
    if (!device->platform)
        device->platform = g_strdup(other->platform);
    if (!device->vendor)
        device->vendor = g_strdup(other->vendor);
    if (device->complete)
        return;
    if (other->complete) {
        g_hash_table_remove_all(device->features);
        g_ptr_array_set_size(device->families, 0);
    }
    g_autoptr(GPtrArray) features = lb_sorted_keys(other->features);
    LB_EACH (const char, feature, features)
        if (other->complete || lb_device_has(device, feature) == LB_UNKNOWN)
            g_hash_table_add(device->features, g_strdup(feature));
    device->complete = other->complete;
    LB_EACH (const char, family, other->families)
        lb_device_add_family(device, family);
}

static bool is_in_family(const char *feature, const char *family)
{
    return strpbrk(family, "*?") ? g_pattern_match_simple(family, feature)
                                 : lb_same(family, feature);
}

static bool settles(const LbDevice *device, const char *feature)
{
    LB_EACH (const char, family, device->families)
        if (is_in_family(feature, family))
            return true;
    return false;
}

static gboolean belongs_to(void *feature, G_GNUC_UNUSED void *value, void *family)
{
    return is_in_family(feature, family);
}

void lb_device_absorb_listed(LbDevice *device, const LbDevice *listed)
{
    lb_device_absorb(device, listed);
    if (!device->complete)
        return;
    LB_EACH (char, family, listed->families)
        if (!g_hash_table_find(device->features, belongs_to, family))
            lb_device_add_family(device, family);
    g_autoptr(GPtrArray) features = lb_sorted_keys(listed->features);
    LB_EACH (const char, feature, features)
        if (settles(device, feature))
            g_hash_table_add(device->features, g_strdup(feature));
}

/* The one text that they all have, or "A or B". */
static char *either_text(LbStrings *texts)
{
    lb_strings_sort(texts);
    return texts->len ? lb_strings_join(texts, " or ", 0) : NULL;
}

LbDevice *lb_device_one_of(const GPtrArray *devices)
{
    const LbDevice *first = devices->pdata[0];
    g_autoptr(LbStrings) names = lb_strings_new();
    g_autoptr(LbStrings) drivers = lb_strings_new();
    g_autoptr(LbStrings) platforms = lb_strings_new();
    g_autoptr(GHashTable) holders = g_hash_table_new(g_str_hash, g_str_equal);
    bool one_selector = true, one_vendor = true;
    LB_EACH (const LbDevice, device, devices) {
        lb_strings_add(names, device->name);
        lb_strings_add(drivers, device->driver);
        lb_strings_add(platforms, device->platform);
        one_selector &= lb_same(device->selector, first->selector);
        one_vendor &= lb_same(device->vendor, first->vendor);
        g_autoptr(GPtrArray) features = lb_sorted_keys(device->features);
        LB_EACH (char, feature, features)
            g_hash_table_insert(
                holders, feature,
                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(holders, feature)) + 1));
    }
    LbDevice *common = lb_device_new(one_selector ? first->selector : NULL);
    common->name = either_text(names);
    common->driver = either_text(drivers);
    common->platform = either_text(platforms);
    common->vendor = g_strdup(one_vendor ? first->vendor : NULL);
    g_autoptr(GPtrArray) features = lb_sorted_keys(holders);
    LB_EACH (const char, feature, features) {
        if (GPOINTER_TO_UINT(g_hash_table_lookup(holders, feature)) < devices->len)
            continue;
        g_hash_table_add(common->features, g_strdup(feature));
        g_hash_table_remove(holders, feature);
    }
    /* A family in which they differ is no longer settled, but a SYCL suite gives a selector just
     * what all its devices have. */
    bool intersects = one_selector && *first->selector && !first->api;
    LB_EACH (char, family, first->families) {
        bool agreed = intersects || !g_hash_table_find(holders, belongs_to, family);
        LB_EACH (const LbDevice, device, devices)
            agreed = agreed && lb_strings_have(device->families, family);
        if (agreed)
            lb_strings_add(common->families, family);
    }
    return common;
}

LbTruth lb_device_has(const LbDevice *device, const char *feature)
{
    if (g_hash_table_contains(device->features, feature))
        return LB_TRUE;
    return device->complete || settles(device, feature) ? LB_FALSE : LB_UNKNOWN;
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

char *lb_selector_backend(const char *selector)
{
    static GRegex *parts;
    g_auto(GStrv) groups = lb_regex_groups(
        lb_regex(&parts, "(?s)^(?:ext_[a-z]+_)?([^:]*?)(?:_v\\d)?(?::|$)"), selector);
    return g_ascii_strdown(groups ? groups[1] : selector, -1);
}

static bool is_accelerator(const char *selector_type)
{
    return lb_same(selector_type, "fpga") || lb_same(selector_type, "acc");
}

static bool selects(const char *selector, const LbDevice *device)
{
    g_autofree char *wanted = lb_selector_backend(selector);
    g_autofree char *backend = lb_selector_backend(device->selector);
    const char *colon = strchr(selector, ':');
    if (*backend && !lb_same(wanted, "*") && !lb_same(wanted, backend))
        return false;
    if (!colon || lb_same(colon, ":*"))
        return true;
    g_autofree char *kind = g_ascii_strdown(colon + 1, -1);
    if (is_accelerator(kind))
        return lb_device_has(device, "accelerator") == LB_TRUE;
    /* An index or an architecture picks among devices that we may know only by type. */
    return g_ascii_isdigit(*kind) || lb_device_has(device, kind) == LB_TRUE ||
           (g_str_has_prefix(kind, "arch-") && lb_device_has(device, kind) == LB_UNKNOWN);
}

bool lb_device_selected(const LbDevice *device, const char *selectors)
{
    g_auto(GStrv) each = lb_text_split(selectors, ";, ");
    LB_EACH_STRING (selector, each)
        if (selects(selector, device))
            return true;
    return false;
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

static void add_families(LbDevice *device, const LbConfig *config, const char *key)
{
    g_auto(GStrv) names = lb_text_split(config ? lb_convention(config, key) : NULL, ";, ");
    LB_EACH_STRING (name, names)
        lb_device_add_family(device, name);
}

LbDevice *lb_device_from_selector(const char *selector, const LbConfig *config)
{
    LbDevice *device = lb_device_new(selector);
    g_autofree char *backend = lb_selector_backend(selector);
    if (*backend && !lb_same(backend, "*")) {
        lb_device_add_features(device, "", backend);
        add_families(device, config, "backends");
    }
    const char *colon = strchr(selector, ':');
    g_autofree char *kind = g_ascii_strdown(colon ? colon + 1 : "", -1);
    if (!g_ascii_isalpha(*kind))
        return device;
    lb_device_add_features(device, "", is_accelerator(kind) ? "accelerator" : kind);
    if (!strchr(kind, '-'))
        add_families(device, config, "device-types");
    return device;
}

LbTruth lb_devices_have(const GPtrArray *devices, const char *feature)
{
    LbTruth any = devices->len ? LB_FALSE : LB_UNKNOWN;
    LB_EACH (const LbDevice, device, devices)
        any = MAX(any, lb_device_has(device, feature));
    return any;
}

/* What a listing added to a feature list is not lost on a night without the listing. */
static bool is_comparable(const LbDevice *device, const char *feature, const GPtrArray *others)
{
    if (!device->complete || !settles(device, feature))
        return true;
    LB_EACH (const LbDevice, other, others)
        if (settles(other, feature))
            return true;
    return false;
}

LbStrings *lb_devices_missing(const GPtrArray *these, const GPtrArray *those)
{
    LbStrings *missing = lb_strings_new();
    LB_EACH (const LbDevice, device, these) {
        g_autoptr(GPtrArray) features = lb_sorted_keys(device->features);
        LB_EACH (const char, feature, features)
            if (lb_devices_have(those, feature) == LB_FALSE &&
                is_comparable(device, feature, those))
                lb_strings_add(missing, feature);
    }
    lb_strings_sort(missing);
    return missing;
}

char *lb_devices_drivers(const GPtrArray *devices)
{
    g_autoptr(LbStrings) drivers = lb_strings_new();
    LB_EACH (const LbDevice, device, devices)
        if (lb_filled(device->driver))
            lb_strings_add_once(drivers, device->driver);
    return lb_strings_join(drivers, ", ", 0);
}

char *lb_devices_names(const GPtrArray *devices)
{
    g_autoptr(LbStrings) names = lb_strings_new();
    LB_EACH (const LbDevice, device, devices)
        lb_strings_add(names, device->name);
    lb_strings_sort(names);
    return lb_strings_join(names, ", ", 0);
}

char *lb_device_label(const LbDevice *device)
{
    if (device->name && *device->selector)
        return g_strdup_printf("%s (%s)", device->name, device->selector);
    if (device->name && device->platform)
        return g_strdup_printf("%s (%s)", device->name, device->platform);
    return g_strdup(*device->selector ? device->selector : device->name);
}
