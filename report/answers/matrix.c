#include "report/answers/matrix.h"

#include "audit/answers/matrix.h"
#include "core/base/date.h"
#include "report/answers/run_summary.h"
#include "report/answers/times.h"

static json_t *test_json(const void *data, size_t row)
{
    const LbMatrix *matrix = data;
    if (row == matrix->tests->len)
        return NULL;
    json_t *results = json_object();
    LB_EACH (const LbMatrixLane, lane, matrix->lanes)
        if (lb_cell_listed(lane->cells[row]))
            json_object_set_new_nocheck(results, lane->name,
                                        json_string_nocheck(lb_cell_name(lane->cells[row])));
    return json_pack("{s:s, s:o}", "name", matrix->tests->pdata[row], "results", results);
}

static json_t *matrix_json(const void *data)
{
    const LbMatrix *matrix = data;
    json_t *json =
        json_pack("{s:s, s:s, s:[], s:{}, s:{}, s:[], s:{}}", "branch", matrix->branch, "build",
                  matrix->build, "lanes", "runs", "missing", "tests", "slowest");
    LB_EACH (const LbMatrixLane, lane, matrix->lanes) {
        json_t *run = lb_run_json(lane->run);
        lb_json_set_text(run, "broken", lane->run->fault);
        json_object_set_new(lb_json_child(json, "slowest"), lane->name,
                            lb_slowest_json(lane->slowest));
        lb_json_add_text(lb_json_list(json, "lanes"), lane->name);
        json_object_set_new(lb_json_child(json, "runs"), lane->name, run);
    }
    LB_EACH (const LbMatrixLane, lane, matrix->missing)
        lb_json_set_text(lb_json_child(json, "missing"), lane->name, lane->last_build);
    return json;
}

static void add_lane_totals(LbDocument *document, const LbMatrixLane *lane, const bool *occurs)
{
    const LbRun *run = lane->run->run;
    lb_cell(document, LB_PLAIN, lane->name);
    lb_cell_number(document, LB_PLAIN, run->tests);
    lb_cell_number(document, LB_PLAIN, run->executed);
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++)
        if (occurs[status])
            lb_cell_number(document, run->counts[status] ? lb_status_tone(status) : LB_FAINT,
                           run->counts[status]);
    lb_cell(document, LB_PLAIN, lb_date_day(lane->run->date).text);
    g_autofree char *state = lb_run_state_text(lane->run);
    LbTone tone =
        run->partial || run->mode != LB_MODE_FULL || run->unnamed_tests ? LB_CAUTION : LB_PLAIN;
    lb_cell(document, lane->run->fault ? LB_BAD : tone, state);
}

static void add_totals(LbDocument *document, const LbMatrix *matrix)
{
    bool occurs[LB_STATUS_END] = {0};
    lb_table_start(document, "lane,tests,executed");
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END; status++) {
        LB_EACH (const LbMatrixLane, lane, matrix->lanes)
            occurs[status] |= lane->run->run->counts[status] > 0;
        if (occurs[status])
            lb_table_add_column(document, lb_status_name(status));
    }
    lb_table_add_column(document, "date");
    lb_table_add_column(document, "run");
    LB_EACH (const LbMatrixLane, lane, matrix->lanes)
        add_lane_totals(document, lane, occurs);
    lb_table_end(document);
    LB_EACH (const LbMatrixLane, lane, matrix->missing)
        lb_paragraph(document, LB_BAD, "%s is missing; its last run: %s", lane->name,
                     lane->last_build ? lane->last_build : "none");
}

typedef enum { ALIKE = 1, DIFFERING = 2, FAILING = 4, ANY = ALIKE | DIFFERING | FAILING } RowKind;

static RowKind kind_of(const LbMatrix *matrix, size_t row)
{
    const LbMatrixLane *first = matrix->lanes->pdata[0];
    RowKind kind = ALIKE;
    LB_EACH (const LbMatrixLane, lane, matrix->lanes) {
        if (lb_cell_failed(lane->cells[row]))
            return FAILING;
        if (lb_cell_status(lane->cells[row]) != lb_cell_status(first->cells[row]))
            kind = DIFFERING;
    }
    return kind;
}

static void start_rows(LbDocument *document, const LbMatrix *matrix)
{
    lb_table_start(document, "test");
    LB_EACH (const LbMatrixLane, lane, matrix->lanes)
        lb_table_add_column(document, lane->name);
}

static void add_rows(LbDocument *document, const LbMatrix *matrix, RowKind kinds)
{
    const char *no_result = document->format == LB_AS_CSV ? "" : "no result";
    for (size_t row = 0; row < matrix->tests->len; row++) {
        if (!(kind_of(matrix, row) & kinds))
            continue;
        lb_cell(document, LB_PLAIN, matrix->tests->pdata[row]);
        LB_EACH (const LbMatrixLane, lane, matrix->lanes) {
            LbStatus status = lb_cell_status(lane->cells[row]);
            lb_cell(document, lb_status_tone(status), status ? lb_status_name(status) : no_result);
        }
    }
}

static void add_all_rows(LbDocument *document, const void *matrix)
{
    add_rows(document, matrix, ANY);
}

static void add_failing_then_differing(LbDocument *document, const void *matrix)
{
    add_rows(document, matrix, FAILING);
    add_rows(document, matrix, DIFFERING);
}

static void add_notable_rows(LbDocument *document, const LbMatrix *matrix)
{
    int64_t counts[ANY] = {0};
    for (size_t row = 0; row < matrix->tests->len; row++)
        counts[kind_of(matrix, row)]++;
    if (!counts[FAILING] && !counts[DIFFERING]) {
        lb_paragraph(document, LB_PLAIN, "No test failed, and none differs between lanes.");
        return;
    }
    lb_heading(document, LB_PLAIN,
               "Tests that failed (%s), then others that differ between lanes (%s)",
               lb_number(counts[FAILING]).text, lb_number(counts[DIFFERING]).text);
    start_rows(document, matrix);
    lb_table_end_with(document, add_failing_then_differing, matrix);
}

static void add_slowest(LbDocument *document, const LbMatrix *matrix)
{
    lb_table_start(document, "lane,seconds,status,test");
    LB_EACH (const LbMatrixLane, lane, matrix->lanes) {
        LB_EACH (const LbTimedTest, timed, lane->slowest) {
            lb_cell(document, LB_PLAIN, lane->name);
            lb_cell(document, LB_PLAIN, lb_decimal(timed->seconds, 3).text);
            lb_cell(document, lb_status_tone(timed->status), lb_status_name(timed->status));
            lb_cell(document, LB_PLAIN, timed->test);
        }
    }
    lb_table_end(document);
    LB_EACH (const LbMatrixLane, lane, matrix->lanes)
        if (!lane->slowest->len && document->format != LB_AS_CSV)
            lb_paragraph(document, LB_CAUTION, "No times are known for %s.", lane->name);
}

static void matrix_layout(LbDocument *document, const void *data)
{
    const LbMatrix *matrix = data;
    if (document->format != LB_AS_CSV) {
        lb_heading(document, LB_PLAIN, "%s %s: %s on %s", matrix->branch, matrix->build,
                   lb_count(matrix->tests->len, "test").text,
                   lb_count(matrix->lanes->len, "lane").text);
        add_totals(document, matrix);
    }
    if (matrix->of_slowest) {
        add_slowest(document, matrix);
        return;
    }
    if (document->format != LB_AS_CSV && !document->all) {
        add_notable_rows(document, matrix);
        return;
    }
    start_rows(document, matrix);
    lb_table_end_with(document, add_all_rows, matrix);
}

const LbForm lb_matrix_form = {.json = matrix_json,
                               .layout = matrix_layout,
                               .free = (GDestroyNotify)lb_matrix_free,
                               .test_json = test_json};
