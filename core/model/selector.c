#include "core/model/selector.h"

#include "core/base/text.h"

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
