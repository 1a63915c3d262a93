#include "audit/answers/run_summary.h"

#include "core/base/json.h"

static void free_file(void *data)
{
    LbFileSummary *file = data;
    g_free(file->name);
    g_free(file->problem);
    g_free(file);
}

LbRunSummary *lb_run_summary(LbStore *store, const LbRun *run)
{
    LbRunSummary *summary = g_new(LbRunSummary, 1);
    *summary = (LbRunSummary){.branch = g_strdup(run->build->branch),
                              .build = g_strdup(run->build->name),
                              .date = run->build->date,
                              .run = lb_run_copy(run),
                              .revisions = lb_store_revisions(store, run),
                              .devices = lb_store_devices(store, run),
                              .files = g_ptr_array_new_with_free_func(free_file)};
    summary->run->ms = lb_store_duration(store, run);
    return summary;
}

void lb_run_summary_add_files(LbRunSummary *summary, LbStore *store)
{
    g_autoptr(GPtrArray) sources = lb_store_sources(store, summary->run->id);
    LB_EACH (const LbStoredSource, source, sources) {
        if (!source->format && !lb_json_text(source->facts, "problem"))
            continue;
        LbFileSummary *file = g_new(LbFileSummary, 1);
        *file = (LbFileSummary){g_strdup(source->label),
                                g_strdup(lb_json_text(source->facts, "problem")), source->format,
                                source->attempt, source->claims->len};
        g_ptr_array_add(summary->files, file);
    }
}

void lb_run_summary_free(LbRunSummary *summary)
{
    g_free(summary->branch);
    g_free(summary->build);
    lb_run_free(summary->run);
    g_free(summary->fault);
    g_ptr_array_unref(summary->revisions);
    g_ptr_array_unref(summary->devices);
    g_ptr_array_unref(summary->files);
    g_free(summary);
}
