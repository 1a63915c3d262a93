#include "store/merge_devices.h"

#include "core/base/json.h"
#include "core/base/text.h"

static int compare_descriptions(const json_t *a, const json_t *b)
{
    return g_strcmp0(lb_json_text(a, "selector"), lb_json_text(b, "selector"));
}

/* The distinct devices that the files give under `key`. */
static GPtrArray *gather(const GPtrArray *sources, const char *key)
{
    json_auto_t *distinct = json_object();
    json_auto_t *ordered = json_array();
    LB_EACH (const LbStoredSource, source, sources) {
        LB_EACH_JSON (description, json_object_get(source->facts, key)) {
            g_autofree char *text = lb_json_dump(description);
            if (!json_object_get(distinct, text))
                json_array_append(ordered, description);
            json_object_set(distinct, text, description);
        }
    }
    lb_json_sort(ordered, compare_descriptions);
    GPtrArray *devices = lb_devices_new();
    LB_EACH_JSON (description, ordered)
        g_ptr_array_add(devices, lb_device_from_json(description));
    return devices;
}

static bool lists_aspects(const LbDevice *device)
{
    LB_EACH (const char, family, device->families)
        if (strchr(family, '*'))
            return true;
    return device->complete;
}

static bool is_same_hardware(const LbDevice *a, const LbDevice *b)
{
    return lb_same(a->selector, b->selector) && lb_same(a->name, b->name) &&
           lb_same(a->driver, b->driver);
}

/* Plain and verbose sycl-ls describe one device twice. */
static GPtrArray *gather_listed(const GPtrArray *sources, const char *selector)
{
    GPtrArray *listed = gather(sources, "listed");
    for (size_t i = listed->len; i-- > 0;) {
        const LbDevice *device = listed->pdata[i];
        bool redundant = selector && !lb_device_selected(device, selector);
        LB_EACH (const LbDevice, other, listed)
            redundant |=
                is_same_hardware(device, other) && lists_aspects(other) && !lists_aspects(device);
        if (redundant)
            g_ptr_array_remove_index(listed, (guint)i);
    }
    return listed;
}

static bool could_be(const LbDevice *device, const LbDevice *listed)
{
    if (*device->selector)
        return lb_device_selected(listed, device->selector);
    g_autofree char *backend = lb_selector_backend(listed->selector);
    return lb_device_has(device, backend) == LB_TRUE &&
           lb_device_selected(device, listed->selector);
}

/* Takes the name, driver and aspects from the machine's list, if just one entry fits. */
static void identify(LbDevice *device, const GPtrArray *listed)
{
    const LbDevice *match = NULL;
    LB_EACH (const LbDevice, candidate, listed) {
        if (!could_be(device, candidate))
            continue;
        if (match)
            return;
        match = candidate;
    }
    if (!match)
        return;
    lb_device_absorb(device, match);
    if (!*device->selector) {
        g_free(device->selector);
        device->selector = g_strdup(match->selector);
    }
}

GPtrArray *lb_merge_devices(const GPtrArray *sources, const char *selector)
{
    g_autoptr(GPtrArray) devices = gather(sources, "targeted");
    g_autoptr(GPtrArray) listed = gather_listed(sources, devices->len ? NULL : selector);
    g_autoptr(GPtrArray) lists = gather(sources, "features");
    bool targets_say_enough = false;
    LB_EACH (const LbDevice, device, devices)
        targets_say_enough |= lists_aspects(device);
    if (devices->len == 1 && lists->len == 1) {
        lb_device_absorb(devices->pdata[0], lists->pdata[0]);
    } else if (lists->len && !targets_say_enough) {
        g_ptr_array_unref(devices);
        devices = g_steal_pointer(&lists);
    }
    g_auto(GStrv) selectors = lb_text_split(selector, ";, ");
    if (!devices->len && listed->len)
        return g_steal_pointer(&listed);
    if (!devices->len)
        LB_EACH_STRING (one, selectors)
            g_ptr_array_add(devices, lb_device_from_selector(one, NULL));
    LB_EACH (LbDevice, device, devices) {
        if (!*device->selector && g_strv_length(selectors) == 1) {
            g_free(device->selector);
            device->selector = g_strdup(selectors[0]);
        }
        identify(device, listed);
    }
    return g_steal_pointer(&devices);
}
