#include "report/answers/why.h"

#include "audit/answers/why.h"
#include "core/base/date.h"
#include "core/model/tree_json.h"
#include "report/answers/citation.h"
#include "report/answers/disables.h"
#include "report/answers/feature.h"
#include "report/answers/run_summary.h"
#include "report/answers/why_failure.h"
#include "report/answers/why_report.h"

static const char *const need_kinds[] = {
    [LB_NEED_PRINTED] = "printed skip", [LB_NEED_SKIP] = "skip",
    [LB_NEED_GUARD] = "guard",          [LB_NEED_CONDITION] = "%if",
    [LB_NEED_CONFIG] = "config",        [LB_NEED_REQUIRES] = "REQUIRES"};

static json_t *build_json(LbDatedBuild build)
{
    return build.name
               ? json_pack("{s:s, s:s}", "build", build.name, "date", lb_date_day(build.date).text)
               : json_null();
}

static json_t *lane_json(const LbWhyLane *lane)
{
    json_t *json = json_pack("{s:s?, s:[], s:o}", "status", lb_status_name(lane->status),
                             "blocked_by", "last_executed", build_json(lane->last_executed));
    if (lane->build)
        json_object_update_new(json,
                               json_pack("{s:s, s:b, s:b, s:s?, s:o?, s:O?, s:s?, s:s?}", "build",
                                         lane->build, "executed", lane->executed, "hollow",
                                         lane->hollow, "reason", lane->reason, "seconds",
                                         lane->ms >= 0 ? json_real((double)lane->ms / 1000) : NULL,
                                         "metrics", lane->metrics, "disagreement",
                                         lane->disagreement, "output", lane->output));
    else
        lb_json_set_text(json, "reason", lane->reason);
    LB_EACH (const LbCitation, citation, lane->blocked_by) {
        json_t *blocker = lb_citation_json(citation);
        lb_json_set_flag(blocker, "certain", lane->certain);
        json_array_append_new(lb_json_list(json, "blocked_by"), blocker);
    }
    if (lb_status_failed(lane->status))
        json_object_set_new(json, "device", json_pack("s?", lane->device));
    if (lane->status == LB_UNSUPPORTED) {
        lb_json_set_flag(json, "explained", lane->certain);
        lb_json_set_text(json, "smallest_change", lane->smallest_change);
    }
    if (lane->failing) {
        json_object_set_new(json, "last_good", build_json(lane->last_good));
        json_object_set_new(json, "first_bad", build_json(lane->first_bad));
    }
    lb_why_failure_json(json, lane);
    lb_json_set_text(json, "issue", lane->issue);
    lb_json_set_flag(json, "flaky", lane->flaky);
    return json;
}

static json_t *test_json(const LbWhyTest *test)
{
    json_t *json =
        json_pack("{s:s, s:s, s:{}, s:[], s:[], s:o}", "name", test->name, "kind", "test", "lanes",
                  "directives", "guards", "former_names", lb_strings_json(test->former_names));
    lb_json_set_text(json, "rerun", test->rerun.command);
    json_object_set_new(json, "owners", lb_strings_json(test->owners));
    LB_EACH (const LbWhyLane, lane, test->lanes)
        json_object_set_new(lb_json_child(json, "lanes"), lane->name, lane_json(lane));
    LB_EACH (const LbCitation, citation, test->directives)
        json_array_append_new(lb_json_list(json, "directives"), lb_citation_json(citation));
    LB_EACH (const LbGuard, guard, test->guards)
        json_array_append_new(lb_json_list(json, "guards"), lb_guard_json(guard));
    return json;
}

static json_t *feature_json(const LbWhyFeature *answer)
{
    json_t *json = lb_feature_json(answer->lanes, answer->feature);
    lb_json_set_text(json, "kind", "feature");
    json_t *builds = lb_json_child(json, "last_exercised"),
           *needers = lb_json_list(json, "needed_by");
    LB_EACH (const LbLastExercised, last, answer->last_exercised)
        json_object_set_new(builds, last->lane, build_json(last->build));
    LB_EACH (const LbNeeder, needer, answer->needed_by)
        json_array_append_new(needers,
                              json_pack("{s:s, s:s, s:b}", "test", needer->test, "through",
                                        need_kinds[needer->through], "executed", needer->executed));
    return json;
}

static json_t *tracker_json(const LbDisables *disables)
{
    json_t *json = lb_disables_form.json(disables);
    lb_json_set_text(json, "name",
                     ((const LbDisable *)disables->rows->pdata[0])->citation->tracker);
    lb_json_set_text(json, "kind", "tracker");
    return json;
}

static json_t *why_json(const void *data)
{
    const LbWhyAnswer *answer = data;
    if (answer->tracker)
        return tracker_json(answer->tracker);
    return answer->test ? test_json(answer->test) : feature_json(answer->feature);
}

static void add_directive(LbDocument *document, int depth, const char *label,
                          const LbCitation *citation)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s: %s", citation->directive, citation->expression);
    if (citation->file)
        g_string_append_printf(text, ", at %s:%d", citation->file, citation->line);
    if (citation->age_days >= 0)
        g_string_append_printf(text, ", %s old", lb_count(citation->age_days, "day").text);
    if (citation->reason || citation->tracker)
        g_string_append_printf(text, " (%s)",
                               citation->reason ? citation->reason : citation->tracker);
    lb_item(document, depth, LB_FAINT, label, "%s", text->str);
}

static void add_detail(LbDocument *document, const char *label, const char *text)
{
    if (text)
        lb_item(document, 1, LB_FAINT, label, "%s", text);
}

static void add_output(LbDocument *document, const char *output)
{
    g_autofree char *copy = g_strdup(output);
    char *cursor = copy;
    for (char *line; (line = lb_text_next_line(&cursor));)
        lb_item(document, 2, LB_FAINT, NULL, "%s", line);
}

static const char *status_remark(const LbWhyLane *lane)
{
    if (lane->hollow)
        return lane->without_program ? ", but it did not execute its program"
                                     : ", but it printed a skip";
    return lb_status_ran(lane->status) && !lane->executed ? ", only compiled" : "";
}

/* The first of `lanes` whose failure began over the same commits as this one's. */
static const LbWhyLane *first_with_range(const GPtrArray *lanes, const LbWhyLane *lane)
{
    g_autofree char *range = lb_environment_text(lane->onset->change);
    LB_EACH (const LbWhyLane, other, *range ? lanes : NULL) {
        g_autofree char *its = lb_environment_text(other->onset ? other->onset->change : NULL);
        if (lb_same(its, range))
            return other;
    }
    return lane;
}

static void add_onset(LbDocument *document, const GPtrArray *lanes, const LbWhyLane *lane)
{
    const LbWhyLane *first = first_with_range(lanes, lane);
    g_autofree char *machine = lb_machine_change_text(lane->onset->change);
    lb_job_layout(document, 1, "its job", lane->onset->job);
    add_detail(document, "the machine changed", *machine ? machine : NULL);
    if (first == lane)
        lb_ranges_layout(document, 1, lane->onset);
    else if (lane->onset->ranges->len)
        lb_item(document, 1, LB_FAINT, "range", "as on %s", first->name);
}

static void add_lane(LbDocument *document, const GPtrArray *lanes, const LbWhyLane *lane)
{
    const char *status = lb_status_name(lane->status);
    lb_item(document, 0, lane->hollow ? LB_CAUTION : lb_status_tone(lane->status), lane->name,
            "%s%s%s", status ? status : "no result", status_remark(lane),
            lane->flaky ? "; flaky" : "");
    LB_EACH (const LbCitation, blocker, lane->blocked_by)
        add_directive(document, 1, lane->certain ? "blocked by" : "unknown; perhaps", blocker);
    if (!lb_array_at(lane->blocked_by, 0))
        add_detail(
            document, "reason",
            lane->reason || lane->status != LB_UNSUPPORTED
                ? lane->reason
                : "unknown; the test tree (--tests DIR) and the lane's features would show it");
    add_detail(document, "device", lane->device);
    add_detail(document, "to run it", lane->smallest_change);
    add_detail(document, "known issue", lane->issue);
    add_detail(document, "disagreement", lane->disagreement);
    add_detail(document, "last good", lane->last_good.name);
    add_detail(document, "first bad", lane->first_bad.name);
    if (lane->onset)
        add_onset(document, lanes, lane);
    lb_new_error_layout(document, 1, lane);
    g_autofree char *rate = lane->failure ? lb_failure_rate_text(&lane->failure->rate) : NULL;
    add_detail(document, "rate", rate);
    const char *last = lane->last_executed.name;
    if (!lane->executed)
        add_detail(document, "last executed", last ? last : "in no stored build");
    g_autofree char *metrics = json_is_object(lane->metrics) ? lb_json_dump(lane->metrics) : NULL;
    add_detail(document, "metrics", metrics);
    add_output(document, document->all ? lane->output : NULL);
}

static void add_lanes(LbDocument *document, const LbWhyTest *test)
{
    lb_heading(document, LB_PLAIN, "%s", test->name);
    LB_EACH (const LbWhyLane, lane, test->lanes)
        add_lane(document, test->lanes, lane);
    if (!test->rerun.command)
        return;
    lb_paragraph(document, LB_PLAIN, "To run it again, in %s:", test->rerun.folder);
    lb_quoted(document, test->rerun.command);
}

static void add_test(LbDocument *document, const LbWhyTest *test)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    LB_EACH (LbWhyLane, lane, test->lanes)
        if (!lb_lane_has_bug(lane))
            g_ptr_array_add(others, lane);
    if (document->format == LB_AS_MARKDOWN && others->len < test->lanes->len) {
        lb_bug_report_layout(document, test);
        if (others->len)
            lb_heading(document, LB_PLAIN, "On the other lanes");
        LB_EACH (const LbWhyLane, lane, others)
            add_lane(document, others, lane);
    } else {
        add_lanes(document, test);
    }
    if (test->directives->len || test->guards->len || test->former_names->len || test->owners->len)
        lb_heading(document, LB_PLAIN, "The test");
    g_autofree char *owners = lb_strings_join(test->owners, ", ", 0);
    if (*owners)
        lb_item(document, 0, LB_FAINT, NULL, "owned by %s", owners);
    LB_EACH (const LbCitation, directive, test->directives)
        add_directive(document, 0, NULL, directive);
    LB_EACH (const LbGuard, guard, test->guards)
        lb_item(document, 0, LB_FAINT, NULL, "checks for %s at run time, at %s:%d", guard->feature,
                guard->file, guard->line);
    LB_EACH (const char, former, test->former_names)
        lb_item(document, 0, LB_FAINT, NULL, "formerly %s", former);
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

static void add_feature(LbDocument *document, const LbWhyFeature *answer)
{
    static const char *const states[] = {[LB_FEATURE_UNKNOWN] = "not known to be exercised",
                                         [LB_FEATURE_NEVER] = "never exercised",
                                         [LB_FEATURE_EXERCISED] = "exercised"};
    const LbFeature *feature = answer->feature;
    const char *caveat = lb_feature_caveat(feature);
    g_autofree char *title = lb_feature_title(feature);
    lb_heading(document, feature->state == LB_FEATURE_EXERCISED && !caveat ? LB_GOOD : LB_CAUTION,
               "%s: %s%s%s", title, states[feature->state], caveat ? ", " : "",
               caveat ? caveat : "");
    lb_table_start(document, "lane,has it,tests that exercised it,last exercised");
    for (size_t i = 0; i < answer->lanes->len; i++)
        add_feature_row(document, answer, answer->lanes->pdata[i], feature->has[i],
                        &feature->exercised[i]);
    LB_EACH (const LbLastExercised, last, answer->last_exercised)
        if (!lb_strings_have(answer->lanes, last->lane))
            add_feature_row(document, answer, last->lane, LB_UNKNOWN, NULL);
    lb_table_end(document);
    if (!feature->needs->len && !feature->needs_known) {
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

static void why_layout(LbDocument *document, const void *data)
{
    const LbWhyAnswer *answer = data;
    if (answer->test)
        add_test(document, answer->test);
    else if (answer->tracker)
        lb_disables_form.layout(document, answer->tracker);
    else
        add_feature(document, answer->feature);
}

static void feature_sheet(LbDocument *document, json_t *json)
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

static void why_sheet(LbDocument *document, json_t *json)
{
    if (lb_same(lb_json_text(json, "kind"), "tracker")) {
        lb_disables_form.sheet(document, json);
        return;
    }
    if (!lb_same(lb_json_text(json, "kind"), "test")) {
        feature_sheet(document, json);
        return;
    }
    const char *name;
    json_t *lane;
    lb_table_start(document, "lane,status,reason,smallest_change,last_executed");
    json_object_foreach (json_object_get(json, "lanes"), name, lane) {
        lb_cell(document, LB_PLAIN, name);
        lb_cells_of(document, lane, "status,reason,smallest_change");
        lb_cells_of(document, json_object_get(lane, "last_executed"), "build");
    }
    lb_table_end(document);
}

const LbForm lb_why_form = {.json = why_json,
                            .layout = why_layout,
                            .sheet = why_sheet,
                            .free = (GDestroyNotify)lb_why_answer_free};
