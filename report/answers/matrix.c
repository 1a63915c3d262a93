#include "report/answers/matrix.h"

LbTone lb_status_tone(const char *name)
{
    LbStatus status = lb_status_parse(name);
    if (lb_status_failed(status))
        return LB_BAD;
    return status == LB_PASS                                   ? LB_GOOD
           : status == LB_UNSUPPORTED || status == LB_EXCLUDED ? LB_FAINT
                                                               : LB_CAUTION;
}

char *lb_run_state_text(const json_t *run)
{
    json_auto_t *parts = json_array();
    const char *problem = lb_json_text(run, "problem"), *broken = lb_json_text(run, "broken"),
               *status;
    if (problem || broken)
        lb_json_add_printf(parts, "%s: %s", problem ? "incomplete" : "broken",
                           problem ? problem : broken);
    else
        lb_json_add_text(parts, lb_json_flag(run, "partial") ? "partial" : "complete");
    if (!lb_same(lb_json_text(run, "mode"), "full"))
        lb_json_add_text(parts, lb_json_text(run, "mode"));
    json_t *count;
    json_object_foreach (json_object_get(run, "unnamed"), status, count)
        lb_json_add_printf(parts, "%s more %s not named", lb_number(json_integer_value(count)).text,
                           status);
    return lb_json_join(parts, "; ", 0);
}

static void add_totals(LbDocument *document, json_t *answer)
{
    const char *lane;
    json_t *run, *runs = json_object_get(answer, "runs");
    bool occurs[LB_STATUS_END] = {0};
    lb_table_start(document, "lane,tests,executed");
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++) {
        json_object_foreach (runs, lane, run)
            occurs[status] |=
                lb_json_int(json_object_get(run, "counts"), lb_status_name(status)) > 0;
        if (occurs[status])
            lb_table_add_column(document, lb_status_name(status));
    }
    lb_table_add_column(document, "date");
    lb_table_add_column(document, "run");
    json_object_foreach (runs, lane, run) {
        lb_cell(document, LB_PLAIN, lane);
        lb_cells_of(document, run, "tests,executed");
        for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++) {
            int64_t count = lb_json_int(json_object_get(run, "counts"), lb_status_name(status));
            if (occurs[status])
                lb_cell(document, count ? lb_status_tone(lb_status_name(status)) : LB_FAINT,
                        lb_number(count).text);
        }
        g_autofree char *state = lb_run_state_text(run);
        lb_cells_of(document, run, "date");
        lb_cell(document,
                lb_json_text(run, "broken")  ? LB_BAD
                : lb_same(state, "complete") ? LB_PLAIN
                                             : LB_CAUTION,
                state);
    }
    lb_table_end(document);
    json_object_foreach (json_object_get(answer, "missing"), lane, run)
        lb_paragraph(document, LB_BAD, "%s is missing; its last run: %s", lane,
                     json_is_string(run) ? json_string_value(run) : "none");
}

static void add_rows(LbDocument *document, const json_t *answer, const json_t *tests)
{
    const json_t *lanes = json_object_get(answer, "lanes");
    lb_table_start(document, "test");
    LB_EACH_JSON (lane, lanes)
        lb_table_add_column(document, json_string_value(lane));
    LB_EACH_JSON (test, tests) {
        lb_cell(document, LB_PLAIN, lb_json_text(test, "name"));
        LB_EACH_JSON (lane, lanes) {
            const char *status =
                lb_json_text(json_object_get(test, "results"), json_string_value(lane));
            lb_cell(document, lb_status_tone(status),
                    status || document->format == LB_AS_CSV ? status : "no result");
        }
    }
    lb_table_end(document);
}

static void sheet(LbDocument *document, json_t *answer)
{
    add_rows(document, answer, json_object_get(answer, "tests"));
}

static void layout(LbDocument *document, const void *data)
{
    json_t *answer = (json_t *)data;
    size_t lanes = lb_json_count(answer, "lanes");
    lb_heading(document, LB_PLAIN, "%s %s: %s on %s", lb_json_text(answer, "branch"),
               lb_json_text(answer, "build"),
               lb_count((int64_t)lb_json_count(answer, "tests"), "test").text,
               lb_count((int64_t)lanes, "lane").text);
    add_totals(document, answer);
    if (document->all) {
        sheet(document, answer);
        return;
    }
    json_auto_t *failing = json_array();
    json_auto_t *differing = json_array();
    LB_EACH_JSON (test, json_object_get(answer, "tests")) {
        json_t *results = json_object_get(test, "results"), *status;
        const char *lane;
        bool fails = false, differs = json_object_size(results) < lanes;
        json_object_foreach (results, lane, status) {
            fails |= lb_status_failed(lb_status_parse(json_string_value(status)));
            differs |= !json_equal(status, json_object_iter_value(json_object_iter(results)));
        }
        if (fails || differs)
            json_array_append(fails ? failing : differing, test);
    }
    size_t failures = json_array_size(failing), differences = json_array_size(differing);
    if (!failures && !differences) {
        lb_paragraph(document, LB_PLAIN, "No test failed, and none differs between lanes.");
        return;
    }
    lb_heading(document, LB_PLAIN,
               "Tests that failed (%s), then others that differ between lanes (%s)",
               lb_number((int64_t)failures).text, lb_number((int64_t)differences).text);
    json_array_extend(failing, differing);
    add_rows(document, answer, failing);
}

static json_t *to_json(const void *answer)
{
    return json_incref((json_t *)answer);
}

static void free_answer(void *answer)
{
    json_decref(answer);
}

const LbForm lb_matrix_form = {to_json, layout, sheet, NULL, free_answer};
