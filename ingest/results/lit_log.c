#include "ingest/results/lit_log.h"

#include "ingest/devices/listings.h"
#include "ingest/devices/lit_notes.h"
#include "ingest/io/bounds.h"
#include "ingest/results/consoles.h"
#include "ingest/results/lit_combine.h"
#include "ingest/results/lit_run.h"
#include "ingest/text_format.h"

typedef struct {
    LbReading *reading;
    GPtrArray *runs;
    LbLitNotes *notes;
    LbListings *listings;
} Log;

static LbLitRun *start_run(Log *log, LbLitHeader header)
{
    LbLitRun *run = lb_lit_run_new(log->reading, header, lb_lit_notes_take(log->notes));
    g_ptr_array_add(log->runs, run);
    return run;
}

/* A run whose next result turns up never stopped: what came between was a test's output. */
static void resume_outer_run(Log *log, const LbProgress *progress)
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

static void read_line(Log *log, const char *line, bool terminated)
{
    static GRegex *header;
    g_auto(LbProgress) progress = {0};
    LbLitRun *run = lb_array_at(log->runs, log->runs->len - 1);
    if (run && lb_lit_run_read(run, line, terminated))
        return;
    bool is_result = lb_progress_parse(line, &progress);
    if (is_result) {
        resume_outer_run(log, &progress);
        run = lb_array_at(log->runs, log->runs->len - 1);
        if (run && lb_lit_run_read(run, line, terminated))
            return;
    }
    g_auto(GStrv) announced =
        strstr(line, "-- Testing: ")
            ? lb_regex_groups(lb_regex(&header, "^(?:\\[\\d+/\\d+\\] .*|\\s*)-- Testing: "
                                                "(\\d{1,9})(?: of (\\d{1,9}))? tests?, "),
                              line)
            : NULL;
    int64_t total = announced ? g_ascii_strtoll(announced[1], NULL, 10) : 0;
    int64_t found = announced && announced[2] ? g_ascii_strtoll(announced[2], NULL, 10) : 0;
    /* On a terminal the progress bar centres the header, and draws it again after each failure. */
    if (announced && *line == ' ' && run && lb_lit_run_is_under_way(run, total))
        return;
    if (announced)
        start_run(log, (LbLitHeader){total, MAX(found - total, 0)});
    else if ((is_result || lb_lit_summary_opens(line)) && (!run || lb_lit_run_has_ended(run)))
        lb_lit_run_read(start_run(log, (LbLitHeader){.total = -1}), line, terminated);
    else if (!lb_lit_notes_read(log->notes, line))
        lb_listings_read(log->listings, line, terminated);
}

void lb_read_log(LbReading *reading, LbStream *text)
{
    g_autoptr(GPtrArray) open_runs = g_ptr_array_new();
    Log log = {reading, open_runs, lb_lit_notes_new(reading->config),
               lb_listings_new(reading->config)};
    LbConsoles *consoles = lb_consoles_new(reading);
    g_autoptr(GString) line = g_string_new(NULL);
    for (bool terminated; lb_stream_read_line(text, line, LB_LARGEST_VALUE, &terminated);) {
        char *clean = line->str;
        const LbLitRun *run = lb_array_at(open_runs, open_runs->len - 1);
        /* A progress bar redraws its line; only the last drawing stands. */
        const char *redrawn = run && lb_lit_run_is_in_output(run) ? NULL : strrchr(clean, '\r');
        g_strchomp(clean);
        if ((!run || !lb_lit_run_is_in_output(run)) &&
            lb_consoles_read(consoles, clean, terminated))
            continue;
        read_line(&log, redrawn && redrawn < clean + strlen(clean) ? redrawn + 1 : clean,
                  terminated);
    }
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)lb_source_free);
    LB_EACH (LbLitRun, run, open_runs)
        g_ptr_array_add(runs, lb_lit_run_finish(run));

    LbSource *source = reading->source;
    json_auto_t *late_notes = lb_lit_notes_take(log.notes);
    lb_lit_notes_free(log.notes);
    lb_combine_lit_runs(reading, runs);
    if (lb_json_text(late_notes, "problem"))
        lb_source_doubt(source, "%s", lb_json_text(late_notes, "problem"));
    if (runs->len <= 1)
        json_object_update_missing(source->facts, late_notes);
    LbFormat listing = lb_listings_finish(log.listings, source->facts);
    json_t *listed = json_object_get(source->facts, "listed");
    LB_EACH (LbSource, other, listed ? reading->by_device : NULL)
        json_object_set(other->facts, "listed", listed);
    if (runs->len || json_object_size(late_notes))
        source->format = LB_FORMAT_LIT_LOG;
    else
        source->format = listing;
    lb_consoles_finish(consoles);
}

/* A run can start anywhere in a CI job's log, so the head tells nothing. */
static bool read_any_text(LbReading *reading, G_GNUC_UNUSED const char *head, LbStream *text,
                          G_GNUC_UNUSED GError **error)
{
    lb_read_log(reading, text);
    return true;
}

const LbTextFormat lb_lit_log_format = {LB_IN_OTHER_FILE, read_any_text};
