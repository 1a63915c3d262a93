#include "report/answers/why_feature.h"

#include "report/answers/feature.h"
#include "report/answers/run_summary.h"

static const char *const need_kinds[] = {
    [LB_NEED_PRINTED] = "printed skip", [LB_NEED_SKIP] = "skip",
    [LB_NEED_GUARD] = "guard",          [LB_NEED_CONDITION] = "%if",
    [LB_NEED_CONFIG] = "config",        [LB_NEED_REQUIRES] = "REQUIRES"};

json_t *lb_why_feature_json(const LbWhyFeature *answer)
{
    json_t *json = lb_feature_json(answer->lanes, answer->feature);
    lb_json_set_text(json, "kind", "feature");
    json_t *builds = lb_json_child(json, "last_exercised"),
           *needers = lb_json_list(json, "needed_by");
    LB_EACH (const LbLastExercised, last, answer->last_exercised)
        json_object_set_new(builds, last->lane, lb_dated_build_json(last->build));
    LB_EACH (const LbNeeder, needer, answer->needed_by)
        json_array_append_new(needers,
                              json_pack("{s:s, s:s, s:b}", "test", needer->test, "through",
                                        need_kinds[needer->through], "executed", needer->executed));
    return json;
}

/* `count` is NULL for a lane that has no run today. */
static void add_feature_row(LbDocument *document, const LbWhyFeature *answer, const char *lane,
                            LbTruth has, const int64_t *count)
{
    static const char *const words[] = {
        [LB_FALSE] = "no", [LB_UNKNOWN] = "unknown", [LB_TRUE] = "yes"};
    const char *build = "–";
    LB_EACH (const LbLastExercised, last, answer->last_exercised)
        if (lb_same(last->lane, lane))
            build = last->build.name;
    lb_cell(document, LB_PLAIN, lane);
    lb_cell(document, has == LB_TRUE ? LB_GOOD : LB_FAINT, words[has]);
    lb_cell(document, LB_PLAIN, count ? lb_number(*count).text : "–");
    lb_cell(document, LB_PLAIN, build);
}

void lb_why_feature_layout(LbDocument *document, const LbWhyFeature *answer)
{
    static const char *const states[] = {[LB_FEATURE_UNKNOWN] = "not known to be exercised",
                                         [LB_FEATURE_NEVER] = "never exercised",
                                         [LB_FEATURE_EXERCISED] = "exercised"};
    const LbFeature *feature = answer->feature;
    const char *caveat = lb_feature_caveat(feature);
    g_autofree char *title = lb_feature_title(feature);
    lb_heading(document, lb_feature_tone(feature), "%s: %s%s%s", title, states[feature->state],
               caveat ? ", " : "", caveat ? caveat : "");
    lb_table_start(document, "lane,has it,tests that exercised it,last exercised");
    for (size_t i = 0; i < answer->lanes->len; i++)
        add_feature_row(document, answer, answer->lanes->pdata[i], feature->has[i],
                        &feature->exercised[i]);
    LB_EACH (const LbLastExercised, last, answer->last_exercised)
        if (!lb_strings_have(answer->lanes, last->lane))
            add_feature_row(document, answer, last->lane, LB_UNKNOWN, NULL);
    lb_table_end(document);
    if (!lb_feature_has_count(feature)) {
        lb_paragraph(
            document, LB_PLAIN,
            "These results do not show which tests need it; the test tree (--tests DIR) would.");
        return;
    }
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbNeeder, needer, answer->needed_by)
        lb_strings_printf(lines, "%s (%s%s)", needer->test, need_kinds[needer->through],
                          needer->executed ? "" : ", ran nowhere");
    lb_heading(document, LB_PLAIN, "Needed by %s", lb_count(lines->len, "test").text);
    lb_lines(document, 0, LB_PLAIN, lines, 10);
}

void lb_why_feature_sheet(LbDocument *document, json_t *json)
{
    const char *name;
    json_t *lane, *last = json_object_get(json, "last_exercised");
    json_auto_t *lanes = json_copy(json_object_get(json, "by_lane"));
    json_object_update_missing(lanes, last);
    lb_table_start(document, "lane,has,exercised,last_exercised");
    json_object_foreach (lanes, name, lane) {
        const json_t *has = json_object_get(lane, "has");
        const char *word = json_is_true(has) ? "yes" : "no";
        lb_cell(document, LB_PLAIN, name);
        lb_cell(document, LB_PLAIN, json_is_boolean(has) ? word : "unknown");
        lb_cells_of(document, lane, "exercised");
        lb_cells_of(document, json_object_get(last, name), "build");
    }
    lb_table_end(document);
}
