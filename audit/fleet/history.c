#include "audit/fleet/history.h"

#include "audit/ledger/track.h"
#include "core/base/date.h"

static void free_entry(void *data)
{
    g_free(((LbEntry *)data)->fault);
    g_free(data);
}

static void free_lane(void *data)
{
    LbLane *lane = data;
    g_free(lane->name);
    g_free(lane->rhythm);
    g_ptr_array_unref(lane->entries);
    lb_track_free(lane->track);
    g_free(lane);
}

LbLane *lb_history_lane(const LbHistory *history, const char *name)
{
    name = lb_config_lane_name(history->config, name);
    LB_EACH (LbLane, lane, history->lanes)
        if (lb_same(lane->name, name))
            return lane;
    return NULL;
}

static LbLane *lane_for(LbHistory *history, const char *name)
{
    LbLane *lane = lb_history_lane(history, name);
    if (lane)
        return lane;
    lane = g_new0(LbLane, 1);
    lane->name = g_strdup(lb_config_lane_name(history->config, name));
    lane->section = lb_config_section(history->config, "lane", lane->name);
    lane->entries = g_ptr_array_new_with_free_func(free_entry);
    double retired = lb_setting_number(lane->section, "retired");
    lane->retired = retired >= 0 && retired <= (double)history->build->date;
    g_ptr_array_add(history->lanes, lane);
    return lane;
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

static void add_run(LbHistory *history, const LbRun *run)
{
    LbLane *lane = lane_for(history, run->lane);
    LbEntry *entry = (LbEntry *)lb_lane_latest(lane);
    /* A build can have a lane under its old name and its new one. */
    if (entry && entry->run->build == run->build) {
        entry->run = lb_build_run(run->build, history->config, lane->name);
        return;
    }
    entry = g_new0(LbEntry, 1);
    *entry = (LbEntry){.run = run, .position = lane->entries->len};
    g_ptr_array_add(lane->entries, entry);
}

static int compare_lanes(const void *a, const void *b)
{
    return strcmp((*(LbLane *const *)a)->name, (*(LbLane *const *)b)->name);
}

static void arrange_lanes(LbHistory *history)
{
    for (size_t i = 0; i <= history->build->position; i++)
        LB_EACH (const LbRun, run, ((LbBuild *)history->builds->pdata[i])->runs)
            add_run(history, run);
    for (size_t i = 0; i < history->memories->len; i++) {
        const LbMemory *memory = &g_array_index(history->memories, LbMemory, i);
        if (memory->date <= history->build->date)
            lane_for(history, memory->lane)->last_pruned = memory;
    }
    /* The config can expect a lane that has never reported. */
    const LbBuild *first = history->builds->pdata[0];
    g_autoptr(GPtrArray) sections = lb_config_sections(history->config, "lane");
    LB_EACH (const LbSection, section, sections)
        if (lb_setting_flag(section, "required") ||
            lb_setting_number(section, "min-executed") > 0 ||
            (lb_setting_number(section, "every") > 0 &&
             (double)(history->build->date - first->date) >= lb_setting_number(section, "every") &&
             !lb_setting_text(section, "required")))
            lane_for(history, section->name);
    g_ptr_array_sort(history->lanes, compare_lanes);
    LB_EACH (LbLane, lane, history->lanes) {
        lb_lane_judge_runs(lane, history->store);
        lb_lane_judge_rhythm(lane, history);
    }
}

static void load_trees(LbHistory *history)
{
    history->trees = json_array();
    for (size_t i = history->build->position + 1; i-- > 0 && !history->tree_build;) {
        g_autoptr(GArray) ids = lb_store_tree_ids(history->store, history->builds->pdata[i]);
        for (size_t t = 0; t < ids->len; t++) {
            g_autofree char *text = lb_store_blob(history->store, g_array_index(ids, uint32_t, t));
            json_array_append_new(history->trees, json_loads(text ? text : "{}", 0, NULL));
            history->tree_build = history->builds->pdata[i];
        }
    }
    lb_facts_name_tests(history->store, history->trees);
}

static const LbBuild *find_in(const GPtrArray *builds, const char *name)
{
    LB_EACH (const LbBuild, build, builds)
        if (lb_same(build->name, name))
            return build;
    return NULL;
}

static bool choose_build(LbHistory *history, const char *branch, const char *name, GError **error)
{
    const LbBuild *latest = lb_array_at(history->builds, history->builds->len - 1);
    history->build = name ? find_in(history->builds, name) : latest;
    if (history->build)
        return true;
    if (latest)
        return lb_fail(error, "branch '%s' has no build '%s'; its latest is '%s'", branch, name,
                       latest->name);
    json_auto_t *branches = lb_store_branches(history->store);
    g_autofree char *others = lb_json_join(branches, ", ", 8);
    if (*others)
        return lb_fail(error, "branch '%s' has no builds; there are: %s", branch, others);
    g_set_error_literal(error, LB_ERROR, LB_ERROR_NO_RESULTS, "there are no results to read");
    return false;
}

LbHistory *lb_history_load(LbStore *store, const LbConfig *config, const char *branch,
                           const char *build, json_t *edited_trees, GError **error)
{
    g_autoptr(LbHistory) history = g_new0(LbHistory, 1);
    history->store = store;
    history->config = config;
    history->builds = lb_store_builds(store, branch);
    history->lanes = g_ptr_array_new_with_free_func(free_lane);
    history->other_builds = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    history->expressions = lb_expr_pool_new();
    history->memories = lb_store_memories(store, branch);
    if (!choose_build(history, branch, build, error))
        return NULL;
    arrange_lanes(history);
    load_trees(history);
    lb_facts_name_tests(store, edited_trees);
    history->names = lb_store_test_names(store);
    history->test_count = history->names->len;
    history->facts = lb_facts_index(history, history->trees);
    return g_steal_pointer(&history);
}

void lb_history_free(LbHistory *history)
{
    if (!history)
        return;
    g_ptr_array_unref(history->lanes);
    g_ptr_array_unref(history->builds);
    g_ptr_array_unref(history->other_builds);
    g_hash_table_unref(history->expressions);
    g_array_unref(history->memories);
    json_decref(history->trees);
    g_free(history->facts);
    g_free(history);
}

const LbBuild *lb_history_find_build(LbHistory *history, const char *name, GError **error)
{
    const LbBuild *found = find_in(history->builds, name);
    json_auto_t *branches = found ? NULL : lb_store_branches(history->store);
    LB_EACH_JSON (branch, branches) {
        GPtrArray *builds = lb_store_builds(history->store, json_string_value(branch));
        g_ptr_array_add(history->other_builds, builds);
        const char *qualified = lb_text_after(lb_text_after(name, json_string_value(branch)), ":");
        const LbBuild *build = find_in(builds, qualified ? qualified : name);
        if (build && found) {
            lb_fail(error, "several branches have a build '%s'; write it as '%s:%s'", name,
                    build->branch, name);
            return NULL;
        }
        found = build ? build : found;
    }
    if (!found)
        lb_fail(error, "no branch has a build '%s'; 'litboard runs' lists them", name);
    return found;
}

static int compare_tests(const void *a, const void *b, void *history)
{
    return strcmp(lb_history_name(history, *(const uint32_t *)a),
                  lb_history_name(history, *(const uint32_t *)b));
}

void lb_history_sort_tests(const LbHistory *history, GArray *tests)
{
    g_array_sort_with_data(tests, compare_tests, (void *)history);
}

LbCell *lb_history_cells(const LbHistory *history, const LbRun *run)
{
    return lb_store_cells(history->store, run, history->test_count);
}

const LbEntry *lb_lane_latest(const LbLane *lane)
{
    return lb_array_at(lane->entries, (size_t)lane->entries->len - 1);
}

const LbEntry *lb_lane_sound_before(const LbLane *lane, size_t position)
{
    while (position-- > 0)
        if (((LbEntry *)lane->entries->pdata[position])->sound)
            return lane->entries->pdata[position];
    return NULL;
}

const LbEntry *lb_lane_in_build(const LbLane *lane, const LbBuild *build)
{
    size_t low = 0;
    for (size_t high = lane->entries->len; low < high;) {
        size_t middle = (low + high) / 2;
        if (((LbEntry *)lane->entries->pdata[middle])->run->build->position < build->position)
            low = middle + 1;
        else
            high = middle;
    }
    const LbEntry *entry = lb_array_at(lane->entries, low);
    return entry && entry->run->build == build ? entry : NULL;
}
