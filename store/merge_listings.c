#include "store/merge_listings.h"

#include "core/base/text.h"
#include "core/model/device_merge.h"

/* Without vendor, trade marks and remarks: "AMD Radeon RX 6800 (RADV NAVI21)" is "radeonrx6800". */
static char *model_of(const char *name)
{
    static GRegex *noise;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_regex_replace_literal(
        lb_regex(&noise, "\\([^()]*\\)|\\b(nvidia|amd|intel|mesa)\\b|/pcie.*|[^a-z0-9]"), lower, -1,
        0, "", 0, NULL);
}

/* nvidia-smi's table cuts long names. */
static bool is_cut(const char *name)
{
    return name && g_str_has_suffix(name, "...");
}

bool lb_names_one_device(const char *a, const char *b)
{
    if (!a || !b || lb_same(a, b))
        return lb_same(a, b);
    g_autofree char *left = model_of(a);
    g_autofree char *right = model_of(b);
    return *left && *right &&
           (lb_same(left, right) || (is_cut(a) && lb_text_after(right, left)) ||
            (is_cut(b) && lb_text_after(left, right)));
}

static bool agree(const char *a, const char *b)
{
    return !a || !b || lb_same(a, b);
}

static bool is_repeat(const LbDevice *a, const LbDevice *b)
{
    if (!lb_same(a->api, b->api) || !lb_same(a->selector, b->selector) ||
        !agree(a->platform, b->platform) || !agree(a->driver, b->driver))
        return false;
    return lb_same(a->name, b->name) ||
           ((is_cut(a->name) || is_cut(b->name)) && lb_names_one_device(a->name, b->name));
}

static void absorb(LbDevice *device, const LbDevice *other)
{
    if (is_cut(device->name) && other->name)
        g_clear_pointer(&device->name, g_free);
    lb_device_absorb(device, other);
}

static LbDevice *copy_of(const LbDevice *entry)
{
    LbDevice *device = lb_device_new(entry->selector);
    device->api = g_strdup(entry->api);
    lb_device_absorb(device, entry);
    return device;
}

/* A tool's short and long forms describe one device twice, and a machine may have eight alike. */
static GPtrArray *entries_of(const GPtrArray *entries, const char *api)
{
    GPtrArray *distinct = lb_devices_new();
    LB_EACH (const LbDevice, entry, entries) {
        if (!lb_same(entry->api, api))
            continue;
        LbDevice *repeated = NULL;
        LB_EACH (LbDevice, earlier, distinct)
            if (!repeated && is_repeat(earlier, entry))
                repeated = earlier;
        if (repeated)
            absorb(repeated, entry);
        else
            g_ptr_array_add(distinct, copy_of(entry));
    }
    return distinct;
}

static void append_once(char **list, const char *separator, const char *text)
{
    if (!*list || !text || strstr(*list, text))
        return;
    g_autofree char *before = *list;
    *list = g_strjoin(separator, before, text, NULL);
}

/* Adds one more API's view to `devices`. */
static void join(GPtrArray *devices, const GPtrArray *entries, const char *api, bool may_add)
{
    g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);
    LB_EACH (LbDevice, device, devices) {
        g_autoptr(GPtrArray) alike = g_ptr_array_new();
        LB_EACH (LbDevice, entry, entries) {
            if (!lb_names_one_device(device->name, entry->name))
                continue;
            g_ptr_array_add(alike, entry);
            g_hash_table_add(joined, entry);
        }
        if (!alike->len)
            continue;
        g_autoptr(LbDevice) seen = lb_device_one_of(alike);
        /* Each API has a driver of its own. That of sycl-ls is the one that the tests used. */
        if (device->api)
            append_once(&device->driver, ", ", seen->driver);
        else
            g_clear_pointer(&seen->platform, g_free);
        append_once(&device->api, " ", api);
        absorb(device, seen);
    }
    LB_EACH (const LbDevice, entry, may_add ? entries : NULL)
        if (!g_hash_table_contains(joined, entry))
            g_ptr_array_add(devices, copy_of(entry));
}

GPtrArray *lb_merge_listings(const GPtrArray *entries)
{
    /* What sycl-ls does not list, a SYCL program cannot use. */
    GPtrArray *devices = entries_of(entries, NULL);
    bool may_add = !devices->len;
    g_autoptr(LbStrings) apis = lb_strings_new();
    LB_EACH (const LbDevice, entry, entries)
        lb_strings_add(apis, entry->api);
    lb_strings_sort(apis);
    LB_EACH (const char, api, apis) {
        g_autoptr(GPtrArray) own = entries_of(entries, api);
        join(devices, own, api, may_add);
    }
    return devices;
}
