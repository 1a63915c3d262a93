#include "ingest/results/lit_log.h"

#include "ingest/devices/lit_notes.h"
#include "ingest/results/lit_combine.h"
#include "ingest/results/lit_run.h"

struct LbLitLog {
    LbReading *reading;
    GPtrArray *runs; /* LbLitRun */
    LbLitNotes *notes;
};

LbLitLog *lb_lit_log_new(LbReading *reading)
{
    LbLitLog *log = g_new(LbLitLog, 1);
    *log = (LbLitLog){reading, g_ptr_array_new(), lb_lit_notes_new(reading->config)};
    return log;
}

static LbLitRun *last_run(const LbLitLog *log)
{
    return lb_array_at(log->runs, log->runs->len - 1);
}

static LbLitRun *start_run(LbLitLog *log, LbLitHeader header)
{
    LbLitRun *run = lb_lit_run_new(log->reading, header, lb_lit_notes_take(log->notes));
    g_ptr_array_add(log->runs, run);
    return run;
}

/* A run whose next result turns up never stopped: what came between was a test's output. */
static void resume_outer_run(LbLitLog *log, const LbProgress *progress)
{
    enum { DEEPEST = 16 };
    for (guint i = log->runs->len; i-- > 0 && log->runs->len - i < DEEPEST;) {
        if (!lb_lit_run_continues_with(log->runs->pdata[i], progress))
            continue;
        while (log->runs->len > i + 1)
            lb_source_free(
                lb_lit_run_finish(g_ptr_array_steal_index(log->runs, log->runs->len - 1)));
        return;
    }
}

static bool parse_header(const char *line, LbLitHeader *header)
{
    static GRegex *pattern;
    if (!strstr(line, "-- Testing: "))
        return false;
    g_auto(GStrv) groups =
        lb_regex_groups(lb_regex(&pattern, "^(?:\\[\\d+/\\d+\\] .*|\\s*)-- Testing: "
                                           "(\\d{1,9})(?: of (\\d{1,9}))? tests?, "),
                        line);
    if (!groups)
        return false;
    int64_t total = lb_count_parse(groups[1]), found = lb_count_parse(groups[2]);
    *header = (LbLitHeader){total, MAX(found - total, 0)};
    return true;
}

bool lb_lit_log_read(LbLitLog *log, const char *line, bool terminated)
{
    LbLitRun *run = last_run(log);
    if (run && lb_lit_run_read(run, line, terminated))
        return true;
    g_auto(LbProgress) progress = {0};
    bool is_result = lb_progress_parse(line, &progress);
    if (is_result) {
        resume_outer_run(log, &progress);
        run = last_run(log);
        if (run && lb_lit_run_read(run, line, terminated))
            return true;
    }
    LbLitHeader header;
    if (parse_header(line, &header)) {
        /* On a terminal the progress bar centres the header, and redraws it after each failure. */
        bool is_redrawn = *line == ' ' && run && lb_lit_run_is_under_way(run, header.total);
        if (!is_redrawn)
            start_run(log, header);
        return true;
    }
    if ((is_result || lb_lit_summary_opens(line)) && (!run || lb_lit_run_has_ended(run))) {
        lb_lit_run_read(start_run(log, (LbLitHeader){.total = -1}), line, terminated);
        return true;
    }
    return lb_lit_notes_read(log->notes, line);
}

bool lb_lit_log_is_in_output(const LbLitLog *log)
{
    const LbLitRun *run = last_run(log);
    return run && lb_lit_run_is_in_output(run);
}

void lb_lit_log_finish(LbLitLog *log)
{
    LbSource *source = log->reading->source;
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    LB_EACH (LbLitRun, run, log->runs)
        g_ptr_array_add(runs, lb_lit_run_finish(run));
    lb_combine_lit_runs(log->reading, runs);
    json_auto_t *late_notes = lb_lit_notes_take(log->notes);
    if (lb_json_text(late_notes, "problem"))
        lb_source_doubt(source, "%s", lb_json_text(late_notes, "problem"));
    if (runs->len <= 1)
        json_object_update_missing(source->facts, late_notes);
    if (runs->len || json_object_size(late_notes))
        source->format = LB_FORMAT_LIT_LOG;
    lb_lit_notes_free(log->notes);
    g_ptr_array_unref(log->runs);
    g_free(log);
}
