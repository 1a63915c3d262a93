#include "core/model/run_devices.h"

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
    if (!device->complete || !lb_device_settles(device, feature))
        return true;
    LB_EACH (const LbDevice, other, others)
        if (lb_device_settles(other, feature))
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
