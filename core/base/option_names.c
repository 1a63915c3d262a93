#include "core/base/option_names.h"

#include "core/base/text.h"

/* Every command's options, and "name", which is why's argument on the command line.
 * tests/cli/test_options.py holds this list to the commands' help. */
static const char *const names[] = {
    "add-lane",
    "against",
    "all",
    "allow-missing",
    "attempt",
    "base",
    "branch",
    "build",
    "by",
    "change",
    "closed",
    "color",
    "config",
    "date",
    "db",
    "device",
    "drop-lane",
    "dry-run",
    "fail-on",
    "features",
    "format",
    "idle-branches",
    "keep",
    "lane",
    "lane-by",
    "last",
    "logs-older-than",
    "metric",
    "minimal",
    "mode",
    "name",
    "new-only",
    "no-git",
    "older-than",
    "output",
    "owner",
    "partial",
    "passed",
    "replace",
    "retry",
    "revision",
    "since",
    "single-file",
    "slowest",
    "templates",
    "tests",
    "title",
    "url",
    NULL,
};

static const char *nearest_name(const char *given)
{
    g_autofree char *plain = g_ascii_strdown(given + strspn(given, "-"), -1);
    const char *nearest = NULL;
    /* One slip is allowed for every three letters. */
    size_t too_far = strlen(plain) / 3 + 1;
    LB_EACH_STRING (name, names) {
        size_t distance = lb_text_distance(plain, name);
        if (distance < MIN(too_far, 4)) {
            nearest = name;
            too_far = distance;
        }
    }
    return nearest;
}

const char *const lb_trial_options[] = {"lane", "lane-by", "features", "device", "mode", NULL};

bool lb_option_name_check(const char *name, GError **error)
{
    if (g_strv_contains(names, name))
        return true;
    const char *nearest = nearest_name(name);
    if (nearest)
        return lb_fail(error, "there is no option '%s'; did you mean '%s'?", name, nearest);
    return lb_fail(error, "there is no option '%s'", name);
}
