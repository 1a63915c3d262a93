#include "audit/fleet/lane.h"

#include "core/model/test_name.h"

static void free_entry(void *data)
{
    g_free(((LbEntry *)data)->trust.fault);
    g_free(data);
}

LbLane *lb_lane_new(const char *name, const LbConfig *config, int64_t date)
{
    LbLane *lane = g_new0(LbLane, 1);
    lane->name = g_strdup(name);
    lane->entries = g_ptr_array_new_with_free_func(free_entry);
    lb_lane_configure(lane, lb_config_section(config, "lane", name), date);
    return lane;
}

void lb_lane_configure(LbLane *lane, const LbSection *section, int64_t date)
{
    lane->section = section;
    double retired = lb_setting_number(section, "retired");
    lane->retired = retired >= 0 && retired <= (double)date;
}

char *lb_lane_without_target(const char *name)
{
    const char *at = strrchr(name, '@');
    return at ? g_strndup(name, (size_t)(at - name)) : NULL;
}

bool lb_lane_matches(const char *name, char *const *globs)
{
    g_autofree char *whole = lb_lane_without_target(name);
    return lb_name_matches(name, globs) || (whole && lb_name_matches(whole, globs));
}

void lb_lane_free(LbLane *lane)
{
    g_free(lane->name);
    g_free(lane->rhythm);
    g_ptr_array_unref(lane->entries);
    g_free(lane);
}

void lb_lane_add_run(LbLane *lane, const LbRun *run)
{
    LbEntry *entry = lb_array_at(lane->entries, (size_t)lane->entries->len - 1);
    /* A build can have a lane under its old name and its new one. */
    if (entry && entry->run->build == run->build) {
        if (lb_same(run->lane, lane->name))
            entry->run = run;
        return;
    }
    entry = g_new0(LbEntry, 1);
    *entry = (LbEntry){.run = run, .position = lane->entries->len};
    g_ptr_array_add(lane->entries, entry);
}

const LbEntry *lb_lane_latest(const LbLane *lane)
{
    for (size_t position = lane->entries->len; position-- > 0;)
        if (lb_lane_entry(lane, position)->run->pruning != LB_TRACE)
            return lane->entries->pdata[position];
    return NULL;
}

const LbEntry *lb_lane_sound_before(const LbLane *lane, size_t position)
{
    while (position-- > 0)
        if (lb_lane_entry(lane, position)->trust.sound)
            return lane->entries->pdata[position];
    return NULL;
}

const LbEntry *lb_lane_last_sound(const LbLane *lane)
{
    return lb_lane_sound_before(lane, lane->entries->len);
}

const LbEntry *lb_lane_in_build(const LbLane *lane, const LbBuild *build)
{
    size_t low = 0;
    for (size_t high = lane->entries->len; low < high;) {
        size_t middle = (low + high) / 2;
        if (lb_lane_entry(lane, middle)->run->build->position < build->position)
            low = middle + 1;
        else
            high = middle;
    }
    const LbEntry *entry = lb_array_at(lane->entries, low);
    return entry && entry->run->build->id == build->id ? entry : NULL;
}

bool lb_trust_shows_skip(const LbTrust *trust, LbCell cell)
{
    if (!lb_cell_listed(cell))
        return trust->lists_all;
    if (lb_cell_status(cell) == LB_EXCLUDED)
        return trust->sound;
    bool in_name_only = lb_cell_ran(cell) && !lb_trust_shows_execution(trust, cell);
    return trust->skips && (lb_cell_unsupported(cell) || in_name_only);
}

const LbRun *lb_build_run(const LbBuild *build, const LbConfig *config, const char *lane)
{
    const LbRun *found = NULL;
    LB_EACH (const LbRun, run, build->runs)
        if (lb_same(lb_config_lane_name(config, run->lane), lane) &&
            (!found || lb_same(run->lane, lane)))
            found = run;
    return found;
}
