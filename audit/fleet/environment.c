#include "audit/fleet/environment.h"

enum { SHORT_HASH = 10, SHORTEST_HASH = 7 };

static bool is_hash(const char *revision)
{
    return strlen(revision) >= SHORTEST_HASH &&
           !revision[strspn(revision, "0123456789abcdefABCDEF")];
}

char *lb_revision_short(const char *revision)
{
    return is_hash(revision) ? g_strndup(revision, SHORT_HASH) : g_strdup(revision);
}

bool lb_revisions_agree(const char *a, const char *b)
{
    return lb_same(a, b) ||
           (is_hash(a) && is_hash(b) && g_ascii_strncasecmp(a, b, MIN(strlen(a), strlen(b))) == 0);
}

static void add_side(json_t *ranges, LbStore *store, const LbRun *run, const char *side)
{
    json_auto_t *revisions = lb_store_revisions(store, run);
    LB_EACH_JSON (revision, revisions) {
        const char *repository = json_string_value(json_array_get(revision, 0));
        if (!json_object_get(ranges, repository))
            json_object_set_new(
                ranges, repository,
                json_pack("{s:s, s:n, s:n}", "repository", repository, "from", "to"));
        json_object_set(json_object_get(ranges, repository), side, json_array_get(revision, 1));
    }
}

json_t *lb_environment_change(LbStore *store, const LbRun *from, const LbRun *to)
{
    json_auto_t *ranges = json_object();
    add_side(ranges, store, from, "from");
    add_side(ranges, store, to, "to");
    g_autoptr(GPtrArray) before = lb_store_devices(store, from);
    g_autoptr(GPtrArray) after = lb_store_devices(store, to);
    g_autofree char *old_driver = lb_devices_drivers(before);
    g_autofree char *new_driver = lb_devices_drivers(after);
    bool driver_changed = *old_driver && *new_driver && !lb_same(old_driver, new_driver);
    json_t *change = json_pack(
        "{s:[], s:o?, s:o, s:o}", "revisions", "driver",
        driver_changed ? json_pack("{s:s, s:s}", "from", old_driver, "to", new_driver) : NULL,
        "features_gained", lb_devices_missing(after, before), "features_lost",
        lb_devices_missing(before, after));
    const char *repository;
    json_t *range;
    json_object_foreach (ranges, repository, range)
        json_array_append(lb_json_list(change, "revisions"), range);
    return change;
}

char *lb_environment_text(const json_t *change)
{
    json_auto_t *parts = json_array();
    LB_EACH_JSON (range, json_object_get(change, "revisions")) {
        const char *repository = lb_json_text(range, "repository");
        g_autofree char *from = lb_revision_short(
            lb_json_text(range, "from") ? lb_json_text(range, "from") : "unknown");
        g_autofree char *to =
            lb_revision_short(lb_json_text(range, "to") ? lb_json_text(range, "to") : "unknown");
        if (!lb_same(from, to))
            lb_json_add_printf(parts, "%s%s%s..%s", repository, *repository ? " " : "", from, to);
    }
    const json_t *driver = json_object_get(change, "driver");
    if (json_is_object(driver))
        lb_json_add_printf(parts, "driver %s → %s", lb_json_text(driver, "from"),
                           lb_json_text(driver, "to"));
    LB_EACH_STRING (key, ((const char *const[]){"features_lost", "features_gained", NULL})) {
        g_autofree char *names = lb_json_join(json_object_get(change, key), ", ", 5);
        if (*names)
            lb_json_add_printf(parts, "%s %s", strchr(key, '_') + 1, names);
    }
    return lb_json_join(parts, "; ", 0);
}

char *lb_revisions_text(const json_t *revisions)
{
    json_auto_t *parts = json_array();
    LB_EACH_JSON (revision, revisions) {
        const char *repository = json_string_value(json_array_get(revision, 0));
        g_autofree char *commit = lb_revision_short(json_string_value(json_array_get(revision, 1)));
        lb_json_add_printf(parts, "%s%s%s", repository, *repository ? " " : "", commit);
    }
    return lb_json_join(parts, ", ", 0);
}
