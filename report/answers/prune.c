#include "report/answers/prune.h"

static void layout(LbDocument *document, const void *data)
{
    json_t *answer = (json_t *)data;
    bool dry = lb_json_flag(answer, "dry_run");
    lb_heading(document, LB_PLAIN, "%s %s, and the logs of %s more",
               dry ? "Would remove" : "Removed",
               lb_count((int64_t)lb_json_count(answer, "runs"), "run").text,
               lb_number((int64_t)lb_json_count(answer, "logs")).text);
    json_auto_t *lines = json_array();
    LB_EACH_JSON (run, json_object_get(answer, "runs"))
        lb_json_add_printf(lines, "%s %s, %s", lb_json_text(run, "branch"),
                           lb_json_text(run, "build"), lb_json_text(run, "lane"));
    lb_items(document, 0, LB_PLAIN, lines, 20);
    g_autofree char *kept = lb_json_join(json_object_get(answer, "kept"), ", ", 10);
    if (*kept)
        lb_paragraph(document, LB_PLAIN, "Kept, as the config asks: %s.", kept);
    if (!dry)
        lb_paragraph(document, LB_PLAIN, "The database went from %s to %s.",
                     lb_number(lb_json_int(answer, "bytes_before")).text,
                     lb_count(lb_json_int(answer, "bytes_after"), "byte").text);
}

static void sheet(LbDocument *document, json_t *answer)
{
    lb_table_start(document, "removed,branch,build,lane");
    LB_EACH_STRING (key, ((const char *const[]){"runs", "logs", NULL})) {
        LB_EACH_JSON (run, json_object_get(answer, key)) {
            lb_cell(document, LB_PLAIN, key);
            lb_cells_of(document, run, "branch,build,lane");
        }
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

const LbForm lb_prune_form = {to_json, layout, sheet, NULL, free_answer};
