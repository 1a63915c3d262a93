#include "report/answers/runs.h"

#include "report/answers/matrix.h"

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

static void layout(LbDocument *document, const void *data)
{
    json_t *answer = (json_t *)data;
    lb_table_start(document, "branch,build,date,lane,tests,executed,failed,run,files");
    LB_EACH_JSON (run, json_object_get(answer, "runs")) {
        g_autofree char *state = lb_run_state_text(run);
        lb_cells_of(document, run, "branch,build,date,lane,tests,executed,failed");
        lb_cell(document, lb_json_flag(run, "complete") ? LB_PLAIN : LB_CAUTION, state);
        add_files(document, run);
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

const LbForm lb_runs_form = {to_json, layout, NULL, NULL, free_answer};
