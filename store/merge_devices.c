#include "store/merge_devices.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/device_merge.h"
#include "core/model/selector.h"
#include "store/merge_listings.h"

/* The order in which files arrived must not show. sycl-ls keeps its own. */
static int compare_descriptions(const json_t *a, const json_t *b)
{
    int order = g_strcmp0(lb_json_text(a, "selector"), lb_json_text(b, "selector"));
    if (order || lb_filled(lb_json_text(a, "selector")))
        return order;
    g_autofree char *left = lb_json_dump(a);
    g_autofree char *right = lb_json_dump(b);
    return strcmp(left, right);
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

typedef bool (*Fit)(const LbDevice *device, const LbDevice *listed);

/* Keeps those that fit. Unless it is `strict`, a test that none passes decides nothing. */
static void narrow(GPtrArray *candidates, const LbDevice *device, Fit fits, bool strict)
{
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    LB_EACH (LbDevice, candidate, candidates)
        if (fits(device, candidate))
            g_ptr_array_add(fitting, candidate);
    if (!fitting->len && !strict)
        return;
    g_ptr_array_set_size(candidates, 0);
    g_ptr_array_extend(candidates, fitting, NULL, NULL);
}

static bool is_selected(const LbDevice *device, const LbDevice *listed)
{
    g_autofree char *backend = lb_selector_backend(device->selector);
    if (listed->api && lb_device_has(listed, backend) == LB_FALSE)
        return false;
    /* The shortest listings give no type. */
    return (listed->api && !g_hash_table_size(listed->features)) ||
           lb_device_selected(listed, device->selector);
}

/* Beside these listings a selector may be a word of the name: "H200", or "rusticl:cpu". */
static bool is_named_by_selector(const LbDevice *device, const LbDevice *listed)
{
    g_autofree char *word = lb_selector_backend(device->selector);
    const char *const texts[] = {listed->api, listed->name, listed->platform, NULL};
    LB_EACH_STRING (text, texts)
        if (strcasestr(text, word))
            return true;
    return false;
}

static bool has_its_name(const LbDevice *device, const LbDevice *listed)
{
    return lb_names_one_device(device->name, listed->name);
}

static bool has_its_platform(const LbDevice *device, const LbDevice *listed)
{
    return device->platform && lb_same(device->platform, listed->platform);
}

static bool has_its_backend(const LbDevice *device, const LbDevice *listed)
{
    g_autofree char *backend = lb_selector_backend(listed->selector);
    g_auto(GStrv) backends = lb_text_split(listed->api ? listed->api : backend, " ");
    LB_EACH_STRING (one, backends)
        if (lb_device_has(device, one) == LB_TRUE)
            return listed->api || lb_device_selected(device, listed->selector);
    return false;
}

/* A backend or a type rules a device out. One aspect, which a suite may override, does not. */
static bool is_not_ruled_out(const LbDevice *device, const LbDevice *listed)
{
    LB_EACH (const char, family, listed->families)
        if (g_hash_table_contains(device->features, family) &&
            lb_device_has(listed, family) == LB_FALSE)
            return false;
    return true;
}

/* Takes the name, driver and features from the machine's list: those of the entry that fits, or
 * what the entries that fit have in common. */
static void identify(LbDevice *device, const GPtrArray *listed)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_ptr_array_extend(candidates, (GPtrArray *)listed, NULL, NULL);
    if (device->name) {
        /* A test calls one of AMD's devices by its architecture, and the listing by its board. */
        narrow(candidates, device, has_its_name, false);
        const LbDevice *first = lb_array_at(candidates, 0);
        narrow(candidates, device, has_its_platform, first && !has_its_name(device, first));
    } else if (*device->selector) {
        narrow(candidates, device, is_selected, true);
        narrow(candidates, device, is_named_by_selector, false);
    } else {
        narrow(candidates, device, has_its_backend, false);
        const LbDevice *first = lb_array_at(candidates, 0);
        bool is_sure = first && !first->api && has_its_backend(device, first);
        narrow(candidates, device, is_not_ruled_out, !is_sure);
    }
    if (!candidates->len)
        return;
    g_autoptr(LbDevice) match = lb_device_one_of(candidates);
    lb_device_absorb_listed(device, match);
    if (!*device->selector) {
        lb_text_set(&device->selector, match->selector);
    }
}

/* A SYCL suite runs once for each selector that sycl-ls lists, unless it is told otherwise. */
static void add_sycl_devices(GPtrArray *devices, const GPtrArray *listed, const char *selector)
{
    g_autoptr(LbStrings) selectors = lb_strings_new();
    LB_EACH (const LbDevice, device, listed)
        if (!device->api && (!selector || lb_device_selected(device, selector)))
            lb_strings_add_once(selectors, device->selector);
    LB_EACH (const char, one, selectors) {
        g_autoptr(GPtrArray) alike = g_ptr_array_new();
        LB_EACH (LbDevice, device, listed)
            if (!device->api && lb_same(device->selector, one))
                g_ptr_array_add(alike, device);
        g_ptr_array_add(devices, lb_device_one_of(alike));
    }
}

GPtrArray *lb_merge_devices(const GPtrArray *sources, const char *selector)
{
    g_autoptr(GPtrArray) devices = gather(sources, "targeted");
    g_autoptr(GPtrArray) entries = gather(sources, "listed");
    g_autoptr(GPtrArray) listed = lb_merge_listings(entries);
    g_autoptr(GPtrArray) lists = gather(sources, "features");
    const LbDevice *target = lb_array_at(devices, 0);
    /* The features that a build-only run prints are no device's. */
    if (target && !*target->selector && !target->name)
        g_ptr_array_set_size(listed, 0);
    bool targets_say_enough = false;
    LB_EACH (const LbDevice, device, devices)
        targets_say_enough |= lists_aspects(device);
    if (devices->len == 1 && lists->len == 1) {
        lb_device_absorb(devices->pdata[0], lists->pdata[0]);
    } else if (lists->len && !targets_say_enough) {
        g_ptr_array_unref(devices);
        devices = g_steal_pointer(&lists);
    }
    if (!devices->len) {
        add_sycl_devices(devices, listed, selector);
        if (devices->len)
            return g_steal_pointer(&devices);
    }
    g_auto(GStrv) selectors = lb_text_split(selector, ";, ");
    if (!devices->len)
        LB_EACH_STRING (one, selectors)
            g_ptr_array_add(devices, lb_device_from_selector(one, NULL));
    if (!devices->len && listed->len)
        g_ptr_array_add(devices, lb_device_new(NULL));
    LB_EACH (LbDevice, device, devices) {
        if (!*device->selector && g_strv_length(selectors) == 1) {
            lb_text_set(&device->selector, selectors[0]);
        }
        identify(device, listed);
    }
    return g_steal_pointer(&devices);
}
