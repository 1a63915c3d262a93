#include "audit/fleet/environment.h"

#include "core/model/run_devices.h"

static void free_range(void *data)
{
    LbRange *range = data;
    g_free(range->repository);
    g_free(range->from);
    g_free(range->to);
    g_free(range);
}

static LbRange *range_of(GPtrArray *ranges, const char *repository)
{
    LB_EACH (LbRange, range, ranges)
        if (lb_same(range->repository, repository))
            return range;
    LbRange *range = g_new0(LbRange, 1);
    range->repository = g_strdup(repository);
    g_ptr_array_add(ranges, range);
    return range;
}

static void add_side(GPtrArray *ranges, LbStore *store, const LbRun *run, bool is_later)
{
    g_autoptr(GPtrArray) revisions = lb_store_revisions(store, run);
    LB_EACH (const LbRevision, revision, revisions) {
        LbRange *range = range_of(ranges, revision->repository);
        char **side = is_later ? &range->to : &range->from;
        g_free(*side);
        *side = g_strdup(revision->commit);
    }
}

/* Takes both texts, and keeps them if they are known and differ. */
static void note_change(char *before, char *after, char **from, char **to)
{
    if (*before && *after && !lb_same(before, after)) {
        *from = before;
        *to = after;
    } else {
        g_free(before);
        g_free(after);
    }
}

LbEnvironmentChange *lb_environment_change(LbStore *store, const LbRun *from, const LbRun *to)
{
    g_autoptr(GPtrArray) before = lb_store_devices(store, from);
    g_autoptr(GPtrArray) after = lb_store_devices(store, to);
    LbEnvironmentChange *change = g_new0(LbEnvironmentChange, 1);
    change->ranges = g_ptr_array_new_with_free_func(free_range);
    add_side(change->ranges, store, from, false);
    add_side(change->ranges, store, to, true);
    change->gained = lb_devices_missing(after, before);
    change->lost = lb_devices_missing(before, after);
    note_change(lb_devices_names(before), lb_devices_names(after), &change->old_device,
                &change->new_device);
    note_change(lb_devices_drivers(before), lb_devices_drivers(after), &change->old_driver,
                &change->new_driver);
    return change;
}

void lb_environment_change_free(LbEnvironmentChange *change)
{
    if (!change)
        return;
    g_ptr_array_unref(change->ranges);
    g_free(change->old_device);
    g_free(change->new_device);
    g_free(change->old_driver);
    g_free(change->new_driver);
    g_ptr_array_unref(change->gained);
    g_ptr_array_unref(change->lost);
    g_free(change);
}

char *lb_range_text(const LbRange *range)
{
    g_autofree char *from = lb_commit_short(range->from ? range->from : "unknown");
    g_autofree char *to = lb_commit_short(range->to ? range->to : "unknown");
    g_autofree char *both = g_strconcat(from, "..", to, NULL);
    return lb_same(from, to) ? NULL : lb_in_repository(range->repository, both);
}

static void add_features(LbStrings *parts, const char *verb, const LbStrings *features)
{
    g_autofree char *names = lb_strings_join(features, ", ", 5);
    if (*names)
        lb_strings_printf(parts, "%s %s", verb, names);
}

static char *join_with_machine(LbStrings *parts, const LbEnvironmentChange *change)
{
    if (change->new_device)
        lb_strings_printf(parts, "device %s → %s", change->old_device, change->new_device);
    if (change->new_driver)
        lb_strings_printf(parts, "driver %s → %s", change->old_driver, change->new_driver);
    add_features(parts, "lost", change->lost);
    add_features(parts, "gained", change->gained);
    return lb_strings_join(parts, "; ", 0);
}

char *lb_machine_change_text(const LbEnvironmentChange *change)
{
    g_autoptr(LbStrings) parts = lb_strings_new();
    return join_with_machine(parts, change);
}

char *lb_environment_text(const LbEnvironmentChange *change)
{
    if (!change)
        return g_strdup("");
    g_autoptr(LbStrings) parts = lb_strings_new();
    LB_EACH (const LbRange, range, change->ranges) {
        g_autofree char *text = lb_range_text(range);
        lb_strings_add(parts, text);
    }
    return join_with_machine(parts, change);
}
