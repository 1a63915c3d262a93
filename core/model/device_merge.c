#include "core/model/device_merge.h"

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

static gboolean belongs_to(void *feature, G_GNUC_UNUSED void *value, void *family)
{
    return lb_feature_in_family(feature, family);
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
        if (lb_device_settles(device, feature))
            g_hash_table_add(device->features, g_strdup(feature));
}

/* The one text that they all have, or "A or B". */
static char *either_text(LbStrings *texts)
{
    lb_strings_sort(texts);
    return texts->len ? lb_strings_join(texts, " or ", 0) : NULL;
}

static LbDevice *name_one_of(const GPtrArray *devices)
{
    const LbDevice *first = devices->pdata[0];
    g_autoptr(LbStrings) names = lb_strings_new();
    g_autoptr(LbStrings) drivers = lb_strings_new();
    g_autoptr(LbStrings) platforms = lb_strings_new();
    bool one_selector = true, one_vendor = true;
    LB_EACH (const LbDevice, device, devices) {
        lb_strings_add(names, device->name);
        lb_strings_add(drivers, device->driver);
        lb_strings_add(platforms, device->platform);
        one_selector &= lb_same(device->selector, first->selector);
        one_vendor &= lb_same(device->vendor, first->vendor);
    }
    LbDevice *common = lb_device_new(one_selector ? first->selector : NULL);
    common->name = either_text(names);
    common->driver = either_text(drivers);
    common->platform = either_text(platforms);
    common->vendor = g_strdup(one_vendor ? first->vendor : NULL);
    return common;
}

/* How many of the devices have each feature. */
static GHashTable *count_holders(const GPtrArray *devices)
{
    GHashTable *holders = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (const LbDevice, device, devices) {
        g_autoptr(GPtrArray) features = lb_sorted_keys(device->features);
        LB_EACH (char, feature, features) {
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(holders, feature));
            g_hash_table_insert(holders, feature, GUINT_TO_POINTER(count + 1));
        }
    }
    return holders;
}

LbDevice *lb_device_one_of(const GPtrArray *devices)
{
    const LbDevice *first = devices->pdata[0];
    LbDevice *common = name_one_of(devices);
    g_autoptr(GHashTable) holders = count_holders(devices);
    g_autoptr(GPtrArray) features = lb_sorted_keys(holders);
    LB_EACH (const char, feature, features) {
        if (GPOINTER_TO_UINT(g_hash_table_lookup(holders, feature)) < devices->len)
            continue;
        g_hash_table_add(common->features, g_strdup(feature));
        g_hash_table_remove(holders, feature);
    }
    /* A family in which they differ is no longer settled, but a SYCL suite gives a selector just
     * what all its devices have. */
    bool intersects = *common->selector && !first->api;
    LB_EACH (char, family, first->families) {
        bool agreed = intersects || !g_hash_table_find(holders, belongs_to, family);
        LB_EACH (const LbDevice, device, devices)
            agreed = agreed && lb_strings_have(device->families, family);
        if (agreed)
            lb_strings_add(common->families, family);
    }
    return common;
}
