#include "report/answers/why.h"

#include "report/answers/run_summary.h"

static void add_directive(LbDocument *document, int depth, const char *label,
                          const json_t *directive)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s: %s", lb_json_text(directive, "directive"),
                    lb_json_text(directive, "expression"));
    if (lb_json_text(directive, "file"))
        g_string_append_printf(text, ", at %s:%d", lb_json_text(directive, "file"),
                               (int)lb_json_int(directive, "line"));
    if (json_is_integer(json_object_get(directive, "age_days")))
        g_string_append_printf(text, ", %s old",
                               lb_count(lb_json_int(directive, "age_days"), "day").text);
    const char *reason = lb_json_text(directive, "reason"),
               *tracker = lb_json_text(directive, "tracker");
    if (reason || tracker)
        g_string_append_printf(text, " (%s)", reason ? reason : tracker);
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

static void add_lane(LbDocument *document, const char *name, const json_t *lane)
{
    const char *status = lb_json_text(lane, "status");
    bool compiled = lb_status_ran(lb_status_parse(status)) && !lb_json_flag(lane, "executed");
    lb_item(document, 0,
            lb_json_flag(lane, "hollow") ? LB_CAUTION : lb_status_tone(lb_status_parse(status)),
            name, "%s%s%s", status ? status : "no result",
            lb_json_flag(lane, "hollow") ? ", but it printed a skip"
            : compiled                   ? ", only compiled"
                                         : "",
            lb_json_flag(lane, "flaky") ? "; flaky" : "");
    LB_EACH_JSON (blocker, json_object_get(lane, "blocked_by"))
        add_directive(document, 1,
                      lb_json_flag(blocker, "certain") ? "blocked by" : "unknown; perhaps",
                      blocker);
    if (!lb_json_count(lane, "blocked_by"))
        add_detail(
            document, "reason",
            lb_json_text(lane, "reason") || !lb_same(status, "UNSUPPORTED")
                ? lb_json_text(lane, "reason")
                : "unknown; the test tree (--tests DIR) and the lane's features would show it");
    add_detail(document, "to run it", lb_json_text(lane, "smallest_change"));
    add_detail(document, "disagreement", lb_json_text(lane, "disagreement"));
    add_detail(document, "last good", lb_json_text(json_object_get(lane, "last_good"), "build"));
    add_detail(document, "first bad", lb_json_text(json_object_get(lane, "first_bad"), "build"));
    const char *last = lb_json_text(json_object_get(lane, "last_executed"), "build");
    if (!lb_json_flag(lane, "executed"))
        add_detail(document, "last executed", last ? last : "in no stored build");
    g_autofree char *metrics = json_is_object(json_object_get(lane, "metrics"))
                                   ? lb_json_dump(json_object_get(lane, "metrics"))
                                   : NULL;
    add_detail(document, "metrics", metrics);
    add_output(document, document->all ? lb_json_text(lane, "output") : NULL);
}

static void add_test(LbDocument *document, json_t *answer)
{
    const char *name;
    json_t *lane;
    lb_heading(document, LB_PLAIN, "%s", lb_json_text(answer, "name"));
    json_object_foreach (json_object_get(answer, "lanes"), name, lane)
        add_lane(document, name, lane);
    if (lb_json_count(answer, "directives") || lb_json_count(answer, "guards") ||
        lb_json_count(answer, "former_names"))
        lb_heading(document, LB_PLAIN, "The test");
    LB_EACH_JSON (directive, json_object_get(answer, "directives"))
        add_directive(document, 0, NULL, directive);
    LB_EACH_JSON (guard, json_object_get(answer, "guards"))
        lb_item(document, 0, LB_FAINT, NULL, "checks for %s at run time, at %s:%d",
                lb_json_text(guard, "feature"), lb_json_text(guard, "file"),
                (int)lb_json_int(guard, "line"));
    LB_EACH_JSON (former, json_object_get(answer, "former_names"))
        lb_item(document, 0, LB_FAINT, NULL, "formerly %s", json_string_value(former));
}

static void add_feature_lanes(LbDocument *document, json_t *answer)
{
    const char *name;
    json_t *lane, *last = json_object_get(answer, "last_exercised");
    json_auto_t *lanes = json_copy(json_object_get(answer, "by_lane"));
    json_object_update_missing(lanes, last);
    lb_table_start(document, document->format == LB_AS_CSV
                                 ? "lane,has,exercised,last_exercised"
                                 : "lane,has it,tests that exercised it,last exercised");
    json_object_foreach (lanes, name, lane) {
        const json_t *has = json_object_get(lane, "has");
        lb_cell(document, LB_PLAIN, name);
        lb_cell(document, json_is_true(has) ? LB_GOOD : LB_FAINT,
                json_is_true(has)    ? "yes"
                : json_is_false(has) ? "no"
                                     : "unknown");
        lb_cells_of(document, lane, "exercised");
        lb_cells_of(document, json_object_get(last, name), "build");
    }
    lb_table_end(document);
}

static void add_feature(LbDocument *document, json_t *answer)
{
    const char *state = lb_json_text(answer, "state"), *caveat = lb_json_text(answer, "caveat");
    lb_heading(document, lb_same(state, "exercised") && !caveat ? LB_GOOD : LB_CAUTION,
               "%s: %s%s%s", lb_json_text(answer, "name"),
               lb_same(state, "never")     ? "never exercised"
               : lb_same(state, "unknown") ? "not known to be exercised"
                                           : state,
               caveat ? ", " : "", caveat ? caveat : "");
    add_feature_lanes(document, answer);
    if (json_is_null(json_object_get(answer, "tests"))) {
        lb_paragraph(
            document, LB_PLAIN,
            "These results do not show which tests need it; the test tree (--tests DIR) would.");
        return;
    }
    json_auto_t *needers = json_array();
    LB_EACH_JSON (need, json_object_get(answer, "needed_by"))
        lb_json_add_printf(needers, "%s (%s%s)", lb_json_text(need, "test"),
                           lb_json_text(need, "through"),
                           lb_json_flag(need, "executed") ? "" : ", ran nowhere");
    lb_heading(document, LB_PLAIN, "Needed by %s",
               lb_count(lb_json_int(answer, "tests"), "test").text);
    lb_items(document, 0, LB_PLAIN, needers, 10);
}

static void layout(LbDocument *document, const void *data)
{
    json_t *answer = (json_t *)data;
    (lb_same(lb_json_text(answer, "kind"), "test") ? add_test : add_feature)(document, answer);
}

static void sheet(LbDocument *document, json_t *answer)
{
    if (!lb_same(lb_json_text(answer, "kind"), "test")) {
        add_feature_lanes(document, answer);
        return;
    }
    const char *name;
    json_t *lane;
    lb_table_start(document, "lane,status,reason,smallest_change,last_executed");
    json_object_foreach (json_object_get(answer, "lanes"), name, lane) {
        lb_cell(document, LB_PLAIN, name);
        lb_cells_of(document, lane, "status,reason,smallest_change");
        lb_cells_of(document, json_object_get(lane, "last_executed"), "build");
    }
    lb_table_end(document);
}

static json_t *to_json(const void *answer)
{
    return json_incref((json_t *)answer);
}

static void free_answer(void *answer)
{
    json_decref(answer);
}

const LbForm lb_why_form = {to_json, layout, sheet, NULL, free_answer};
