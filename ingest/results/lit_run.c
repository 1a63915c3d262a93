#include "ingest/results/lit_run.h"

#define STARS "********************"

typedef struct {
    int64_t number;
    bool doubtful; /* it followed stars that a test may have printed */
} Position;

struct LbLitRun {
    LbReading reading;
    int64_t total;
    GArray *positions; /* one for each claim, and one for `current` */
    LbProgress current;
    LbOutput output;
    bool just_after_result, in_block;
    /* Inside "Command Output", which truly ends only with "--" and then the stars. */
    bool in_section, after_heading, after_dashes;
    LbLitSummary summary;
    bool ended;
};

bool lb_progress_parse(const char *line, LbProgress *progress)
{
    static GRegex *pattern;
    if (!g_ascii_isupper(*line) || !g_str_has_suffix(line, ")"))
        return false;
    g_auto(GStrv) groups = lb_regex_groups(
        lb_regex(
            &pattern,
            "^([A-Z][A-Z_0-9]*): (.*) \\((\\d{1,9}) of (\\d{1,9})(?:, \\d+ of \\d+ attempts)?\\)$"),
        line);
    if (!groups || !strstr(groups[2], " :: "))
        return false;
    *progress =
        (LbProgress){g_strdup(groups[1]), g_strdup(groups[2]), g_ascii_strtoll(groups[3], NULL, 10),
                     g_ascii_strtoll(groups[4], NULL, 10)};
    return true;
}

void lb_progress_clear(LbProgress *progress)
{
    g_free(progress->code);
    g_free(progress->name);
    *progress = (LbProgress){0};
}

LbLitRun *lb_lit_run_new(const LbReading *file, int64_t total, json_t *notes)
{
    LbLitRun *run = g_new0(LbLitRun, 1);
    run->reading = (LbReading){.config = file->config, .source = lb_source_new(file->source->path)};
    json_object_update_new(run->reading.source->facts, notes);
    run->total = total;
    run->positions = g_array_new(false, false, sizeof(Position));
    return run;
}

static Position position_at(const LbLitRun *run, size_t index)
{
    return g_array_index(run->positions, Position, index);
}

static int64_t last_number(const LbLitRun *run)
{
    return run->positions->len ? position_at(run, run->positions->len - 1).number : 0;
}

static void flush_result(LbLitRun *run)
{
    if (run->current.name)
        lb_reading_add_coded(&run->reading,
                             (LbCase){
                                 .name = run->current.name,
                                 .seconds = -1,
                                 .output = run->output.text ? run->output.text->str : NULL,
                                 .dropped = run->output.dropped,
                             },
                             run->current.code);
    lb_progress_clear(&run->current);
    lb_output_clear(&run->output);
}

/* The true result of a number comes after any forged one, so doubtful ones give way to it. */
static bool accept_result(LbLitRun *run, LbProgress *progress)
{
    if ((run->total >= 0 && progress->total != run->total) || progress->number > progress->total)
        return false;
    guint kept = run->positions->len;
    while (kept && position_at(run, kept - 1).number >= progress->number)
        if (!position_at(run, --kept).doubtful)
            return false;
    flush_result(run);
    g_array_set_size(run->reading.source->claims, kept);
    g_array_set_size(run->positions, kept);
    g_array_append_vals(run->positions, &(Position){progress->number, run->in_section}, 1);
    run->total = progress->total;
    run->current = *progress;
    *progress = (LbProgress){0};
    run->just_after_result = true;
    run->ended = false;
    lb_lit_summary_clear(&run->summary);
    return true;
}

/* With -a a block has no banner, so it is known by its first line. */
static bool open_block(LbLitRun *run, const char *line)
{
    static GRegex *first_line;
    bool banner = lb_text_after(line, STARS " TEST '");
    if (!banner &&
        !g_regex_match(
            lb_regex(&first_line,
                     "^(Exit Code: |Script:$|Test (is|requires|does) |No supported |Lit script )"),
            line, 0, NULL))
        return false;
    run->in_block = true;
    run->in_section = false;
    if (!banner && lb_status_passed(lb_status_parse(run->current.code)))
        lb_json_set_flag(run->reading.source->facts, "outputs", true);
    if (!banner) {
        lb_output_append(&run->output, line, strlen(line));
        lb_output_append(&run->output, "\n", 1);
    }
    return true;
}

static void read_output(LbLitRun *run, const char *line)
{
    bool stars = lb_same(line, STARS);
    if (stars && (!run->in_section || run->after_dashes)) {
        run->in_section = false;
        run->ended = false;
        lb_lit_summary_clear(&run->summary);
    } else {
        lb_output_append(&run->output, line, strlen(line));
        lb_output_append(&run->output, "\n", 1);
    }
    run->in_block &= !stars;
    if (*line)
        run->after_dashes = lb_same(line, "--") && !run->after_heading;
    run->after_heading = lb_text_after(line, "Command Output (std");
    run->in_section |= run->after_heading;
}

bool lb_lit_run_read(LbLitRun *run, const char *line, bool terminated)
{
    bool first = run->just_after_result;
    run->just_after_result &= !*line;
    if (first && open_block(run, line))
        return true;
    g_auto(LbProgress) progress = {0};
    if (!run->in_block && lb_progress_parse(line, &progress) && accept_result(run, &progress))
        return true;
    bool in_block = run->in_block, in_output = in_block || run->in_section;
    if (in_output)
        read_output(run, line);
    if (in_block || run->ended)
        return in_output;
    if (lb_lit_summary_read(&run->summary, line, terminated))
        return true;
    run->ended =
        run->summary.counted && *line && lb_lit_summary_selected(&run->summary) >= run->total;
    if (run->ended && lb_lit_summary_selected(&run->summary) == run->total)
        run->in_section = false;
    return lb_lit_run_is_in_output(run);
}

bool lb_lit_run_is_in_output(const LbLitRun *run)
{
    return run->in_block || run->in_section;
}

bool lb_lit_run_continues_with(const LbLitRun *run, const LbProgress *progress)
{
    return progress->total == run->total && progress->number == last_number(run) + 1 &&
           progress->number > 1;
}

bool lb_lit_run_is_under_way(const LbLitRun *run, int64_t total)
{
    return run->total == total && !run->summary.started;
}

bool lb_lit_run_has_ended(const LbLitRun *run)
{
    return run->ended;
}

static void add_listed_tests(LbLitRun *run)
{
    LbSource *source = run->reading.source;
    for (size_t i = 0; i < source->claims->len; i++)
        json_object_del(run->summary.listed, lb_source_claim(source, i)->name);
    const char *name;
    json_t *status;
    json_object_foreach (run->summary.listed, name, status)
        lb_reading_add(
            &run->reading,
            &(LbCase){.name = name, .status = (LbStatus)json_integer_value(status), .seconds = -1});
}

static void check_against_summary(LbLitRun *run)
{
    LbSource *source = run->reading.source;
    const LbLitSummary *summary = &run->summary;
    int64_t named[LB_STATUS_END] = {0}, selected = lb_lit_summary_selected(summary);
    for (size_t i = 0; i < source->claims->len; i++)
        named[lb_source_claim(source, i)->status]++;
    if (run->total >= 0)
        lb_json_set_int(source->facts, "announced", run->total);
    if (run->total >= 0 && selected < run->total) {
        lb_source_doubt(source, "the log is cut off after %s of %s",
                        lb_number(last_number(run)).text, lb_count(run->total, "test").text);
        return;
    }
    if (!summary->counted || selected + summary->counts[LB_EXCLUDED] < summary->discovered) {
        lb_source_doubt(source, "the log does not give every test's status, as with lit -q");
        lb_json_set_flag(source->facts, "quiet", true);
        lb_json_set_int(source->facts, "announced", summary->discovered);
    }
    if (summary->counts[LB_SKIPPED])
        lb_source_doubt(source, "lit stopped early and skipped %s",
                        lb_count(summary->counts[LB_SKIPPED], "test").text);
    for (LbStatus status = LB_FAIL; status < LB_STATUS_END && summary->counted; status++) {
        if (named[status] > summary->counts[status] && !summary->counts[LB_SKIPPED])
            lb_source_doubt(source, "the log names %s %s, and lit's summary counts %s",
                            lb_number(named[status]).text, lb_status_name(status),
                            lb_number(summary->counts[status]).text);
        if (summary->counts[status])
            lb_json_set_int(lb_json_child(source->facts, "counted"), lb_status_name(status),
                            summary->counts[status]);
    }
}

LbSource *lb_lit_run_finish(LbLitRun *run)
{
    flush_result(run);
    /* The log ended inside a test's output, so only a summary that adds up is lit's. */
    if (run->in_section && lb_lit_summary_selected(&run->summary) != run->total) {
        lb_lit_summary_clear(&run->summary);
        while (run->positions->len && position_at(run, run->positions->len - 1).doubtful)
            g_array_set_size(run->positions, run->positions->len - 1);
        g_array_set_size(run->reading.source->claims, run->positions->len);
    }
    add_listed_tests(run);
    check_against_summary(run);
    LbSource *source = run->reading.source;
    lb_lit_summary_clear(&run->summary);
    g_array_unref(run->positions);
    g_free(run);
    return source;
}
