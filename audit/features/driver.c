/* The SYCL suite's driver minimums, which bind Intel devices only. */
#include "audit/features/predict.h"

static int compare_versions(const char *a, const char *b)
{
    for (char *end_a, *end_b;; a = end_a + 1, b = end_b + 1) {
        uint64_t left = g_ascii_strtoull(a, &end_a, 10), right = g_ascii_strtoull(b, &end_b, 10);
        if (left != right || *end_a != '.' || *end_b != '.')
            return LB_ORDER(left, right);
    }
}

/* Which kind of driver a version is, by its shape, and the part of it that minimums compare. */
static char *comparable_version(const char *driver, const char **kind)
{
    static const struct {
        const char *kind, *pattern;
    } shapes[] = {
        {"cpu", "^(20\\d\\d\\.[\\d.]+)"},
        {"lin", "^\\d{1,2}\\.\\d{1,2}\\.(\\d{5})\\b"},
        {"win", "^\\d{1,2}\\.\\d{1,2}\\.(\\d{3}\\.\\d{4})\\b"},
    };
    static GRegex *compiled[G_N_ELEMENTS(shapes)];
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_auto(GStrv) groups = lb_regex_groups(lb_regex(&compiled[i], shapes[i].pattern), driver);
        if (groups) {
            *kind = shapes[i].kind;
            return g_strdup(groups[1]);
        }
    }
    return NULL;
}

LbTruth lb_driver_satisfies(const LbDevice *device, const char *directive, const char *minimums)
{
    if (!device || !device->driver || !device->name)
        return LB_UNKNOWN;
    if (!strstr(device->name, "Intel"))
        return LB_TRUE;
    const char *kind = NULL;
    g_autofree char *version = comparable_version(device->driver, &kind);
    if (!lb_same(directive, "REQUIRES-INTEL-DRIVER")) {
        const char *wanted = strstr(directive, "WINDOWS") ? "win"
                             : strstr(directive, "CPU")   ? "cpu"
                                                          : "lin";
        /* A driver of another kind passes only if a sibling directive covers it. */
        return lb_same(kind, wanted) ? lb_truth(compare_versions(version, minimums) >= 0)
                                     : LB_UNKNOWN;
    }
    g_auto(GStrv) parts = lb_text_split(minimums, ",");
    LB_EACH_STRING (part, version ? parts : NULL) {
        const char *minimum = lb_text_after(lb_text_after(part, kind), ":");
        if (minimum)
            return lb_truth(compare_versions(version, minimum) >= 0);
    }
    return LB_TRUE;
}
