#include "audit/fleet/arrange.h"

#include "audit/fleet/rhythm.h"
#include "audit/fleet/trust.h"
#include "core/base/text.h"

typedef struct {
    LbStore *store;
    const LbConfig *config;
    const LbBuild *build;
    GPtrArray *lanes;
    GHashTable *by_name;
} Fleet;

static LbLane *lane_for(const Fleet *fleet, const char *reported)
{
    const char *name = lb_config_lane_name(fleet->config, reported);
    LbLane *lane = g_hash_table_lookup(fleet->by_name, name);
    if (lane)
        return lane;
    lane = lb_lane_new(name, fleet->config, fleet->build->date);
    g_ptr_array_add(fleet->lanes, lane);
    g_hash_table_insert(fleet->by_name, lane->name, lane);
    return lane;
}

/* LANE@TARGET goes by the section of LANE, unless it has its own. */
static void add_run(const Fleet *fleet, const LbRun *run)
{
    LbLane *lane = lane_for(fleet, run->lane);
    g_autofree char *whole =
        run->part && !lane->section ? lb_lane_without_target(lane->name) : NULL;
    if (whole)
        lb_lane_configure(lane, lb_config_section(fleet->config, "lane", whole),
                          fleet->build->date);
    lb_lane_add_run(lane, run);
}

static bool is_target_of(const LbLane *lane, const char *whole)
{
    return lb_text_after(lb_text_after(lane->name, whole), "@");
}

static bool has_targets(const Fleet *fleet, const char *name)
{
    LB_EACH (const LbLane, lane, fleet->lanes)
        if (lane->entries->len && is_target_of(lane, name))
            return true;
    return false;
}

/* Even if it has never reported, on a branch that is `age` seconds old. */
static bool is_expected(const LbSection *lane, int64_t age)
{
    double every = lb_setting_number(lane, "every");
    return lb_setting_flag(lane, "required") || lb_setting_number(lane, "min-executed") > 0 ||
           (every > 0 && (double)age >= every && !lb_setting_text(lane, "required"));
}

static bool lists_most_of(LbStore *store, const LbRun *run, const LbRun *other)
{
    size_t count = lb_store_test_names(store)->len, shared = 0;
    g_autofree LbCell *cells = lb_store_cells(store, run, count);
    g_autofree LbCell *others = lb_store_cells(store, other, count);
    for (size_t test = 1; test < count; test++)
        shared += lb_cell_listed(cells[test]) && lb_cell_listed(others[test]);
    return (int64_t)shared * 2 > other->tests;
}

/* Whether its tests have since gone on in LANE@DEVICE, as when an earlier litboard folded a file's
 * devices into one lane. */
static bool has_given_way(const Fleet *fleet, const LbLane *lane)
{
    const LbEntry *latest = lb_lane_latest(lane);
    if (!latest || latest->run->build == fleet->build)
        return false;
    LB_EACH (const LbLane, other, fleet->lanes) {
        const LbEntry *next = lb_lane_latest(other);
        if (next && is_target_of(other, lane->name) &&
            next->run->build->position >= latest->run->build->position &&
            lists_most_of(fleet->store, next->run, latest->run))
            return true;
    }
    return false;
}

static int compare_lanes(const void *a, const void *b)
{
    return strcmp((*(LbLane *const *)a)->name, (*(LbLane *const *)b)->name);
}

GPtrArray *lb_arrange_lanes(LbStore *store, const LbConfig *config, const GPtrArray *builds,
                            const LbBuild *build)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    Fleet fleet = {store, config, build,
                   g_ptr_array_new_with_free_func((GDestroyNotify)lb_lane_free), by_name};
    for (size_t i = 0; i <= build->position; i++) {
        const LbBuild *earlier = builds->pdata[i];
        LB_EACH (const LbRun, run, earlier->runs)
            add_run(&fleet, run);
        LB_EACH (const LbRun, run, earlier->pruned_runs)
            add_run(&fleet, run);
    }
    int64_t age = build->date - ((LbBuild *)builds->pdata[0])->date;
    g_autoptr(GPtrArray) sections = lb_config_sections(config, "lane");
    LB_EACH (const LbSection, section, sections)
        if (is_expected(section, age) && !has_targets(&fleet, section->name))
            lane_for(&fleet, section->name);
    g_ptr_array_sort(fleet.lanes, compare_lanes);
    LB_EACH (LbLane, lane, fleet.lanes) {
        lane->gave_way = has_given_way(&fleet, lane);
        lane->retired |= lane->gave_way;
        lb_lane_judge_runs(lane, store);
        lb_lane_judge_rhythm(lane, builds, build);
    }
    return fleet.lanes;
}
