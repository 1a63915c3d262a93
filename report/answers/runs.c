#include "report/answers/runs.h"

#include "core/base/date.h"
#include "report/answers/run_summary.h"

static json_t *runs_json(const void *runs)
{
    json_t *list = json_array();
    LB_EACH (const LbRunSummary, summary, runs) {
        json_t *json =
            json_pack("{s:s, s:s}", "branch", summary->branch, "lane", summary->run->lane);
        json_object_update_new(json, lb_run_json(summary));
        json_t *files = lb_json_list(json, "files");
        LB_EACH (const LbFileSummary, file, summary->files)
            json_array_append_new(
                files, json_pack("{s:s, s:s, s:i, s:I, s:s?}", "name", file->name, "format",
                                 lb_format_name(file->format), "attempt", file->attempt, "tests",
                                 (json_int_t)file->tests, "problem", file->problem));
        json_array_append_new(list, json);
    }
    return json_pack("{s:o}", "runs", list);
}

static void add_files(LbDocument *document, const GPtrArray *files)
{
    g_autoptr(LbStrings) names = lb_strings_new();
    LB_EACH (const LbFileSummary, file, files) {
        if (file->attempt > 1)
            lb_strings_printf(names, "%s (attempt %d)", file->name, file->attempt);
        else
            lb_strings_add(names, file->name);
    }
    g_autofree char *text = lb_strings_join(
        names, ", ", document->format == LB_AS_CSV ? 0 : lb_document_limit(document, 5));
    lb_cell(document, LB_FAINT, text);
}

static void runs_layout(LbDocument *document, const void *runs)
{
    lb_table_start(document, "branch,build,date,lane,tests,executed,failed,run,files");
    LB_EACH (const LbRunSummary, summary, runs) {
        const LbRun *run = summary->run;
        g_autofree char *state = lb_run_state_text(summary);
        lb_cell(document, LB_PLAIN, summary->branch);
        lb_cell(document, LB_PLAIN, summary->build);
        lb_cell(document, LB_PLAIN, lb_date_day(summary->date).text);
        lb_cell(document, LB_PLAIN, run->lane);
        lb_cell_number(document, LB_PLAIN, run->tests);
        lb_cell_number(document, LB_PLAIN, run->executed);
        lb_cell_number(document, LB_PLAIN, run->failed);
        lb_cell(document, lb_run_is_complete(run) ? LB_PLAIN : LB_CAUTION, state);
        add_files(document, summary->files);
    }
    lb_table_end(document);
}

const LbForm lb_runs_form = {
    .json = runs_json, .layout = runs_layout, .free = (GDestroyNotify)g_ptr_array_unref};
