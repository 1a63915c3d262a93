#include "report/answers/prune.h"

#include "audit/answers/prune.h"

static json_t *names_json(const GPtrArray *runs)
{
    json_t *list = json_array();
    LB_EACH (const LbRunName, run, runs)
        json_array_append_new(list, json_pack("{s:s, s:s, s:s}", "branch", run->branch, "build",
                                              run->build, "lane", run->lane));
    return list;
}

static json_t *prune_json(const void *data)
{
    const LbPruneAnswer *answer = data;
    return json_pack("{s:b, s:o, s:o, s:o, s:o, s:I, s:I, s:I}", "dry_run", answer->dry_run, "runs",
                     names_json(answer->runs), "logs", names_json(answer->logs), "branches",
                     lb_strings_json(answer->branches), "kept", lb_strings_json(answer->kept),
                     "forgotten", (json_int_t)answer->forgotten, "bytes_before",
                     (json_int_t)answer->bytes_before, "bytes_after",
                     (json_int_t)answer->bytes_after);
}

static void prune_layout(LbDocument *document, const void *data)
{
    const LbPruneAnswer *answer = data;
    lb_heading(document, LB_PLAIN, "%s %s, and the logs of %s more",
               answer->dry_run ? "Would remove" : "Removed",
               lb_count(answer->runs->len, "run").text, lb_number(answer->logs->len).text);
    g_autoptr(LbStrings) lines = lb_strings_new();
    LB_EACH (const LbRunName, run, answer->runs)
        lb_strings_printf(lines, "%s %s, %s", run->branch, run->build, run->lane);
    lb_lines(document, 0, LB_PLAIN, lines, 20);
    g_autofree char *branches = lb_strings_join(answer->branches, ", ", 10);
    if (*branches)
        lb_paragraph(document, LB_PLAIN, "Idle branches that %s whole: %s.",
                     answer->dry_run ? "would go" : "went", branches);
    if (answer->forgotten)
        lb_paragraph(document, LB_PLAIN, "What remained of %s %s too.",
                     lb_count(answer->forgotten, "pruned run").text,
                     answer->dry_run ? "would go" : "went");
    g_autofree char *kept = lb_strings_join(answer->kept, ", ", 10);
    if (*kept)
        lb_paragraph(document, LB_PLAIN, "Kept, as the config asks: %s.", kept);
    if (!answer->dry_run)
        lb_paragraph(document, LB_PLAIN, "The database went from %s to %s.",
                     lb_number(answer->bytes_before).text,
                     lb_count(answer->bytes_after, "byte").text);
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

const LbForm lb_prune_form = {.json = prune_json,
                              .layout = prune_layout,
                              .sheet = sheet,
                              .free = (GDestroyNotify)lb_prune_answer_free};
