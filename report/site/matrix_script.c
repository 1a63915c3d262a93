/* templates/data.js has the types of what this writes. */
#include "report/site/matrix_script.h"

#include "audit/features/suspicion.h"
#include "core/base/date.h"
#include "report/site/history_codes.h"
#include "report/site/lists.h"
#include "report/site/row_names.h"
#include "store/joins.h"

/* A set of rows is written as the distance from each to the next. */
static json_t *steps_json(const LbGrid *grid, const GArray *tests)
{
    g_autoptr(GString) steps = g_string_new(NULL);
    uint32_t previous = 1;
    LB_EACH_TEST (test, tests) {
        lb_text_append_number(steps->len ? g_string_append_c(steps, ',') : steps,
                              grid->rows[test] - previous);
        previous = grid->rows[test];
    }
    return json_string(steps->str);
}

static GArray *new_tests(void)
{
    return g_array_new(false, false, sizeof(uint32_t));
}

static void mark(const LbGrid *grid, const char *test, char flag, char *codes)
{
    uint32_t row = grid->rows[lb_store_test_id(grid->site->history->store, test)];
    if (row)
        codes[row - 1] = (char)(codes[row - 1] + flag);
}

static void mark_changed_and_flaky(const LbGrid *grid, const LbLane *lane, char *codes)
{
    const LbDiff *diff = grid->site->diff;
    const LbLaneDiff *compared = lb_diff_lane(diff, lane->name);
    LB_EACH (const LbChange, change, compared ? compared->changes : NULL)
        mark(grid, change->test, LB_CODE_CHANGED, codes);
    LB_EACH (const LbFlakyTest, flaky, diff->flaky)
        if (lb_same(flaky->lane, lane->name))
            mark(grid, flaky->test, LB_CODE_FLAKY, codes);
}

static const char *absence_words(const LbEntry *entry)
{
    if (entry->trust.fault)
        return entry->trust.fault;
    return entry->run->unnamed_tests ? "The log counts tests without naming them."
                                     : "The run does not list this test.";
}

static const char *note_of(const LbEntry *entry)
{
    if (entry->trust.fault)
        return "broken";
    if (entry->run->partial)
        return "partial";
    return entry->run->mode == LB_MODE_BUILD_ONLY ? "build-only" : NULL;
}

static json_t *run_json(const LbEntry *entry)
{
    if (!entry)
        return json_null();
    return json_pack("{s:b, s:b, s:s?, s:s}", "executes", entry->run->mode != LB_MODE_BUILD_ONLY,
                     "listsAll", entry->trust.lists_all, "note", note_of(entry), "absence",
                     absence_words(entry));
}

static json_t *lane_json(const LbGrid *grid, const LbGridLane *lane)
{
    const LbSite *site = grid->site;
    const LbColumn *column = lane->column;
    g_autofree char *codes = g_strnfill(grid->tests->len, LB_CODE_FIRST);
    g_autoptr(GArray) suspected = new_tests();
    for (size_t i = 0; column && i < grid->tests->len; i++) {
        uint32_t test = g_array_index(grid->tests, uint32_t, i);
        codes[i] = lb_cell_code(column->cells[test]);
        g_autoptr(GPtrArray) suspicion = lb_hollow_suspicion(site->window, column, test);
        if (suspicion)
            g_array_append_val(suspected, test);
    }
    mark_changed_and_flaky(grid, lane->lane, codes);
    bool earlier = column && column->run->build != site->history->build;
    return json_pack("{s:s, s:b, s:s, s:o, s:o, s:s?}", "name", lane->lane->name, "current",
                     lb_site_shows_lane(site, lane->lane), "codes", codes, "suspected",
                     steps_json(grid, suspected), "run", run_json(column ? column->entry : NULL),
                     "day", earlier ? lb_date_day(column->run->build->date).text : NULL);
}

/* Whether the lane lacks the feature, and which of its clean passes did not exercise it. */
static json_t *feature_lane_json(const LbGrid *grid, const LbFeature *feature,
                                 const LbColumn *column)
{
    LbWindow *window = grid->site->window;
    guint index;
    if (!g_ptr_array_find(window->columns, column, &index))
        return json_null();
    g_autoptr(GArray) unexercised = new_tests();
    for (size_t i = 0; i < feature->needs->len; i++) {
        LbNeed need = g_array_index(feature->needs, LbNeed, i);
        if (lb_column_executed(column, need.test) &&
            lb_cell_passed_cleanly(column->cells[need.test]) &&
            !lb_column_exercised(window, column, need, feature->name))
            g_array_append_val(unexercised, need.test);
    }
    return json_pack("{s:b, s:o}", "lacks", feature->has[index] == LB_FALSE, "unexercised",
                     steps_json(grid, unexercised));
}

static json_t *features_json(const LbGrid *grid)
{
    json_t *features = json_array();
    LB_EACH (const LbFeature, feature, grid->site->features) {
        if (!feature->needs->len)
            continue;
        g_autoptr(GArray) tests = new_tests();
        for (size_t i = 0; i < feature->needs->len; i++)
            g_array_append_val(tests, g_array_index(feature->needs, LbNeed, i).test);
        json_t *item = json_pack("{s:s, s:s, s:o, s:[]}", "name", feature->name, "short",
                                 lb_feature_short_name(grid->site->history->config, feature->name),
                                 "steps", steps_json(grid, tests), "lanes");
        LB_EACH (const LbGridLane, lane, grid->lanes)
            json_array_append_new(lb_json_list(item, "lanes"),
                                  feature_lane_json(grid, feature, lane->column));
        json_array_append_new(features, item);
    }
    return features;
}

static json_t *builds_json(const LbGrid *grid)
{
    json_t *builds = json_array();
    for (size_t i = 0; i < grid->builds; i++) {
        const LbBuild *build = grid->site->history->builds->pdata[grid->first_build + i];
        json_t *runs = json_array();
        LB_EACH (const LbGridLane, lane, grid->lanes)
            json_array_append_new(runs, run_json(lb_grid_entry(grid, lane->lane, i)));
        json_array_append_new(builds, json_pack("{s:s, s:s, s:o}", "name", build->name, "day",
                                                lb_date_day(build->date).text, "runs", runs));
    }
    return builds;
}

/* [former name, row] for each name that a row has had. */
static json_t *former_json(const LbGrid *grid)
{
    g_autoptr(GHashTable) names = lb_former_names(grid->site->ledgers);
    json_t *former = json_array();
    LB_EACH_TEST (test, grid->tests)
        LB_EACH (const char, name, g_hash_table_lookup(names, GUINT_TO_POINTER(test)))
            json_array_append_new(former, json_pack("[si]", name, (int)grid->rows[test] - 1));
    return former;
}

GString *lb_matrix_script(const LbGrid *grid, const LbScriptPaths *paths)
{
    const LbHistory *history = grid->site->history;
    json_auto_t *data = json_pack(
        "{s:[], s:o, s:o, s:o, s:[], s:{s:O, s:O, s:O}, s:O, s:I}", "lanes", "features",
        features_json(grid), "builds", builds_json(grid), "former", former_json(grid), "joined",
        "scripts", "tests", paths->tests, "build", paths->builds, "lists", paths->lists, "lists",
        lb_list_index(grid->site->lists), "testsPerScript", (json_int_t)paths->tests_per_script);
    LB_EACH (const LbGridLane, lane, grid->lanes)
        json_array_append_new(lb_json_list(data, "lanes"), lane_json(grid, lane));
    LB_EACH (const LbTargetSuite, suite, lb_store_join(history->store, history->config)->all)
        json_array_append_new(lb_json_list(data, "joined"),
                              json_pack("[ss]", suite->name, suite->joined));
    g_autofree char *text = json_dumps(data, JSON_COMPACT);
    /* In a single file this is inside <script>, which "</script>" or "<!--" in a name would end. */
    g_autofree char *safe = lb_text_replace(text, "<", "\\u003c");
    GString *script = g_string_new("(window.litboardData ||= {}).matrix = ");
    g_string_append(g_string_append(script, safe), ";\nwindow.litboardData.names = ");
    lb_append_row_names(script, grid);
    return g_string_append(script, ";\n");
}
