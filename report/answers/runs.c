#include "report/answers/layouts.h"

static void add_files(LbDocument *document, const json_t *run)
{
    json_auto_t *names = json_array();
    LB_EACH_JSON (file, json_object_get(run, "files")) {
        if (lb_json_int(file, "attempt") > 1)
            lb_json_add_printf(names, "%s (attempt %d)", lb_json_text(file, "name"),
                               (int)lb_json_int(file, "attempt"));
        else
            lb_json_add_text(names, lb_json_text(file, "name"));
    }
    g_autofree char *text = lb_json_join(
        names, ", ", document->format == LB_AS_CSV ? 0 : lb_document_limit(document, 5));
    lb_cell(document, LB_FAINT, text);
}

void lb_runs_layout(LbDocument *document, json_t *answer)
{
    lb_table_start(document, "branch,build,date,lane,tests,executed,failed,run,files");
    LB_EACH_JSON (run, json_object_get(answer, "runs")) {
        g_autofree char *state = lb_run_state_text(run);
        lb_cells_of(document, run, "branch,build,date,lane,tests,executed,failed");
        lb_cell(document, lb_json_flag(run, "complete") ? LB_PLAIN : LB_CAUTION, state);
        add_files(document, run);
    }
    lb_table_end(document);
}

void lb_prune_layout(LbDocument *document, json_t *answer)
{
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

void lb_prune_sheet(LbDocument *document, json_t *answer)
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
