#include "audit/features/driver.h"

#include "core/base/text.h"

static int compare_versions(const char *a, const char *b)
{
    for (char *end_a, *end_b;; a = end_a + 1, b = end_b + 1) {
        uint64_t left = g_ascii_strtoull(a, &end_a, 10), right = g_ascii_strtoull(b, &end_b, 10);
        if (left != right || *end_a != '.' || *end_b != '.')
            return LB_ORDER(left, right);
    }
}

/* The part of a driver's version that minimums compare, or NULL if it is not of this kind. */
static char *comparable_version(const LbConfig *config, const char *kind, const char *driver)
{
    const LbSection *shape = lb_config_section(config, "driver", kind);
    g_auto(GStrv) groups = lb_regex_groups(lb_config_pattern(config, shape), driver);
    if (!groups)
        return NULL;
    return g_strdup(groups[1] ? groups[1] : groups[0]);
}

/* `minimums` is like "a: 1.2, b: 30". A kind that it does not name has no minimum. */
static bool meets_labelled(const char *kind, const char *version, const char *minimums)
{
    g_auto(GStrv) parts = lb_text_split(minimums, ",");
    LB_EACH_STRING (part, parts) {
        const char *minimum = lb_text_after(lb_text_after(part, kind), ":");
        if (minimum)
            return compare_versions(version, minimum) >= 0;
    }
    return true;
}

LbTruth lb_driver_satisfies(const LbConfig *config, const LbDevice *device, const char *keyword,
                            const char *minimums)
{
    const LbSection *rule = lb_config_section(config, "driver-minimum", keyword);
    if (!rule || !device || !device->driver || !device->name)
        return LB_UNKNOWN;
    const char *vendor = lb_setting_text(rule, "vendor");
    if (vendor && !strstr(device->name, vendor))
        return LB_TRUE;
    bool labelled = lb_setting_flag(rule, "labelled");
    g_auto(GStrv) kinds = lb_setting_list(rule, "drivers");
    LB_EACH_STRING (kind, kinds) {
        g_autofree char *version = comparable_version(config, kind, device->driver);
        if (version && labelled)
            return lb_truth(meets_labelled(kind, version, minimums));
        if (version)
            return lb_truth(compare_versions(version, minimums) >= 0);
    }
    /* With one directive for each kind, a driver of another passes only if its own is there too. */
    return labelled ? LB_TRUE : LB_UNKNOWN;
}
