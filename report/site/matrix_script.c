/* The matrix as data for its page: every name, and one character for each cell. */
#include "report/site/matrix_script.h"

#include "audit/ledger/ledger.h"
#include "core/base/date.h"
#include "report/site/history_codes.h"
#include "store/joins.h"

static void mark_changes(const LbSite *site, const LbLane *lane, const uint32_t *positions,
                         char *codes)
{
    LB_EACH (const LbLaneDiff, compared, site->diff->lanes) {
        if (!lb_same(compared->name, lane->name))
            continue;
        LB_EACH (const LbChange, change, compared->changes) {
            uint32_t position = positions[lb_store_test_id(site->history->store, change->test)];
            if (position)
                codes[position - 1] += LB_CODE_CHANGED;
        }
    }
}

static const char *absence_words(const LbColumn *column)
{
    if (!column)
        return "The lane is missing.";
    if (column->entry->trust.fault)
        return column->entry->trust.fault;
    return column->run->unnamed_tests ? "The log counts tests without naming them."
                                      : "The run does not list this test.";
}

static const char *note_of(const LbColumn *column)
{
    if (!column)
        return "missing";
    if (column->entry->trust.fault)
        return "broken";
    if (column->run->partial)
        return "partial";
    return column->run->mode == LB_MODE_BUILD_ONLY ? "build-only" : NULL;
}

static json_t *lane_json(const LbSite *site, LbLane *lane, const uint32_t *positions)
{
    const LbColumn *column = lb_window_column(site->window, lane->name);
    const GArray *tests = site->window->tests;
    g_autofree char *codes = g_strnfill(tests->len, LB_CODE_FIRST);
    const LbLedger *ledger = lb_ledger_of(site->ledgers, lane);
    for (size_t i = 0; column && i < tests->len; i++) {
        uint32_t test = g_array_index(tests, uint32_t, i);
        codes[i] =
            (char)(lb_cell_code(column->cells[test]) +
                   (lb_is_flaky(lb_survey_recent(site->survey), ledger, test) ? LB_CODE_FLAKY : 0));
    }
    mark_changes(site, lane, positions, codes);
    bool earlier = column && column->run->build != site->history->build;
    return json_pack("{s:s, s:s, s:b, s:b, s:s?, s:s?, s:s}", "name", lane->name, "codes", codes,
                     "present", column != NULL, "executes",
                     column && column->run->mode != LB_MODE_BUILD_ONLY, "note", note_of(column),
                     "day", earlier ? lb_date_day(column->run->build->date).text : NULL, "absence",
                     absence_words(column));
}

static json_t *needs_json(const LbSite *site, const uint32_t *positions)
{
    json_t *features = json_array();
    LB_EACH (const LbFeature, feature, site->features) {
        g_autoptr(GString) steps = g_string_new(NULL);
        for (uint32_t i = 0, previous = 1; i < feature->needs->len; i++) {
            uint32_t position = positions[g_array_index(feature->needs, LbNeed, i).test];
            g_string_append_printf(steps, i ? ",%u" : "%u", position - previous);
            previous = position;
        }
        if (steps->len)
            json_array_append_new(
                features, json_pack("{s:s, s:s}", "name", feature->name, "steps", steps->str));
    }
    return features;
}

GString *lb_matrix_script(const LbSite *site, const json_t *test_script_paths,
                          size_t tests_per_script)
{
    const LbHistory *history = site->history;
    /* By test id: one more than its row. */
    g_autofree uint32_t *positions = g_new0(uint32_t, history->test_count);
    g_autoptr(GString) names = g_string_new(NULL);
    uint32_t count = 0;
    LB_EACH_TEST (test, site->window->tests) {
        g_string_append(g_string_append(names, count ? "\n" : ""), lb_history_name(history, test));
        positions[test] = ++count;
    }
    json_auto_t *data =
        json_pack("{s:s, s:[], s:o, s:[], s:O, s:I}", "names", names->str, "lanes", "features",
                  needs_json(site, positions), "builds", "scripts", test_script_paths,
                  "testsPerScript", (json_int_t)tests_per_script);
    LB_EACH (LbLane, lane, history->lanes)
        if (lb_site_shows_lane(site, lane))
            json_array_append_new(lb_json_list(data, "lanes"), lane_json(site, lane, positions));
    for (size_t i = lb_first_history_build(history); i <= history->build->position; i++)
        lb_json_add_text(lb_json_list(data, "builds"),
                         ((LbBuild *)history->builds->pdata[i])->name);
    LB_EACH (const LbTargetSuite, suite, lb_store_join(history->store, history->config)->all)
        json_array_append_new(lb_json_list(data, "joined"),
                              json_pack("[ss]", suite->name, suite->joined));
    g_autofree char *text = json_dumps(data, JSON_COMPACT);
    GString *script = g_string_new("(window.litboardData ||= {}).matrix = ");
    /* In a single file this is inside <script>, which "</script>" or "<!--" in a name would end. */
    for (const char *at = text, *end; *at; at = *end ? end + 1 : end) {
        end = strchrnul(at, '<');
        g_string_append(g_string_append_len(script, at, end - at), *end ? "\\u003c" : "");
    }
    return g_string_append(script, ";\n");
}
