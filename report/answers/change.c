#include "report/answers/change.h"

static const struct {
    const char *title;
    LbTone tone;
} fates[] = {
    [LB_REGRESSED] = {"Regressed", LB_BAD},
    [LB_SILENCED] = {"Silenced, not fixed", LB_BAD},
    [LB_LOST] = {"Stopped running", LB_CAUTION},
    [LB_REMOVED] = {"Removed", LB_CAUTION},
    [LB_FIXED] = {"Fixed", LB_GOOD},
    [LB_GAINED] = {"Started running", LB_GOOD},
    [LB_CHANGED] = {"Changed", LB_PLAIN},
    [LB_ADDED] = {"Added", LB_PLAIN},
    [LB_MOVED] = {"Moved", LB_PLAIN},
};

const char *lb_fate_title(LbFate fate)
{
    return fates[fate].title;
}

LbTone lb_fate_tone(LbFate fate)
{
    return fates[fate].tone;
}

static const char *status_or_absent(LbCell cell)
{
    return lb_cell_listed(cell) ? lb_cell_name(cell) : "absent";
}

const char *lb_change_from_words(const LbChange *change)
{
    return status_or_absent(change->from);
}

char *lb_change_to_words(const LbChange *change)
{
    const char *status = status_or_absent(change->to);
    g_autofree char *devices = lb_reach_devices(change->devices);
    if (change->new_error)
        return g_strconcat(status, ", with a new error", NULL);
    if (*devices)
        return g_strdup_printf("%s (not executed for %s)", status, devices);
    if (change->devices || lb_cell_without_program(change->to))
        return g_strconcat(status, ", without executing its program", NULL);
    return g_strconcat(status, lb_cell_hollow(change->to) ? ", with a printed skip" : "", NULL);
}

static json_t *from_and_to(const char *from, const char *to)
{
    return to ? json_pack("{s:s, s:s}", "from", from, "to", to) : json_null();
}

json_t *lb_environment_json(const LbEnvironmentChange *change)
{
    json_t *ranges = json_array();
    LB_EACH (const LbRange, range, change->ranges)
        json_array_append_new(ranges,
                              json_pack("{s:s, s:s?, s:s?}", "repository", range->repository,
                                        "from", range->from, "to", range->to));
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "revisions", ranges, "device",
                     from_and_to(change->old_device, change->new_device), "driver",
                     from_and_to(change->old_driver, change->new_driver), "features_gained",
                     lb_strings_json(change->gained), "features_lost",
                     lb_strings_json(change->lost));
}
