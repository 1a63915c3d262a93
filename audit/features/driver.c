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
static char *labelled_minimum(const char *kind, const char *minimums)
{
    g_auto(GStrv) parts = lb_text_split(minimums, ",");
    LB_EACH_STRING (part, parts) {
        const char *minimum = lb_text_after(lb_text_after(part, kind), ":");
        if (minimum)
            return g_strstrip(g_strdup(minimum));
    }
    return NULL;
}

/* Both are NULL if the rule does not bind this kind of driver; the second if it sets no minimum. */
typedef struct {
    char *version, *minimum;
} Versions;

static void clear_versions(Versions *versions)
{
    g_free(versions->version);
    g_free(versions->minimum);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Versions, clear_versions)

static Versions versions_for(const LbConfig *config, const LbSection *rule, const char *driver,
                             const char *minimums)
{
    g_auto(GStrv) kinds = lb_setting_list(rule, "drivers");
    LB_EACH_STRING (kind, kinds) {
        char *version = comparable_version(config, kind, driver);
        if (version)
            return (Versions){version, lb_setting_flag(rule, "labelled")
                                           ? labelled_minimum(kind, minimums)
                                           : g_strdup(minimums)};
    }
    return (Versions){0};
}

/* Whether another of the test's directives speaks for this kind of driver. */
static bool is_bound_otherwise(const LbConfig *config, const LbTreeTest *test, const char *driver)
{
    LB_EACH (const LbDirective, other, test ? test->directives : NULL) {
        const LbSection *rule = lb_config_section(config, "driver-minimum", other->keyword);
        g_auto(Versions) versions = versions_for(config, rule, driver, other->expression);
        if (versions.version && lb_setting_flag(rule, "exclusive"))
            return true;
    }
    return false;
}

LbTruth lb_driver_satisfies(const LbConfig *config, const LbDevice *device, const LbTreeTest *test,
                            const char *keyword, const char *minimums)
{
    const LbSection *rule = lb_config_section(config, "driver-minimum", keyword);
    if (!rule || !device || !device->driver || !device->name)
        return LB_UNKNOWN;
    const char *vendor = lb_setting_text(rule, "vendor");
    if (vendor && !strstr(device->vendor ? device->vendor : device->name, vendor))
        return LB_TRUE;
    g_auto(Versions) versions = versions_for(config, rule, device->driver, minimums);
    if (versions.version)
        return lb_truth(!versions.minimum ||
                        compare_versions(versions.version, versions.minimum) >= 0);
    if (lb_setting_flag(rule, "exclusive"))
        return lb_truth(is_bound_otherwise(config, test, device->driver));
    return lb_setting_flag(rule, "labelled") ? LB_TRUE : LB_UNKNOWN;
}

char *lb_driver_shortfall(const LbConfig *config, const LbDevice *device, const char *keyword,
                          const char *minimums)
{
    g_auto(Versions) versions = versions_for(
        config, lb_config_section(config, "driver-minimum", keyword), device->driver, minimums);
    return versions.minimum
               ? g_strdup_printf("needs %s, has %s", versions.minimum, versions.version)
               : g_strdup_printf("needs another kind of driver than %s", device->driver);
}
