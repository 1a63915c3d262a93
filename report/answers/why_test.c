#include "report/answers/why_test.h"

#include "core/model/tree_json.h"
#include "report/answers/citation.h"
#include "report/answers/run_summary.h"
#include "report/answers/why_failure.h"
#include "report/answers/why_report.h"

static json_t *lane_json(const LbWhyLane *lane)
{
    json_t *json =
        json_pack("{s:s?, s:[], s:o}", "status", lb_status_name(lane->status), "blocked_by",
                  "last_executed", lb_dated_build_json(lane->last_executed));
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
        lb_json_set_text(json, "device", lane->device);
    if (lane->status == LB_UNSUPPORTED) {
        lb_json_set_flag(json, "explained", lane->certain);
        lb_json_set_text(json, "smallest_change", lane->smallest_change);
    }
    if (lane->failing) {
        json_object_set_new(json, "last_good", lb_dated_build_json(lane->last_good));
        json_object_set_new(json, "first_bad", lb_dated_build_json(lane->first_bad));
    }
    lb_why_failure_json(json, lane);
    if (lane->named)
        lb_json_set_text(json, "named", lane->named);
    lb_json_set_text(json, "issue", lane->issue);
    lb_json_set_flag(json, "flaky", lane->flaky);
    return json;
}

json_t *lb_why_test_json(const LbWhyTest *test)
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

static const char *reason_words(const LbWhyLane *lane)
{
    if (!lane->reason && lane->status == LB_UNSUPPORTED)
        return "unknown; the test tree (--tests DIR) and the lane's features would show it";
    return lane->reason;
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
    add_detail(document, "named here", lane->named);
    LB_EACH (const LbCitation, blocker, lane->blocked_by)
        add_directive(document, 1, lane->certain ? "blocked by" : "unknown; perhaps", blocker);
    if (!lb_array_at(lane->blocked_by, 0))
        add_detail(document, "reason", reason_words(lane));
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

void lb_why_test_layout(LbDocument *document, const LbWhyTest *test)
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

void lb_why_test_sheet(LbDocument *document, json_t *json)
{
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
