#include "ingest/results/lit_run.h"

#include "ingest/results/lit_case.h"
#include "ingest/results/lit_gtest.h"
#include "ingest/results/lit_signs.h"

#define STARS "********************"

typedef struct {
    int64_t number;
    bool doubtful; /* it followed stars that a test may have printed */
} Position;

struct LbLitRun {
    LbReading reading;
    LbLitEnding ending;
    GArray *positions; /* one for each claim, and one for `current` */
    LbProgress current;
    LbOutput output;
    bool just_after_result, after_blank, in_block;
    /* Inside "Command Output", which truly ends only with "--" and then the stars. */
    bool in_section, after_heading, after_dashes;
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
    *progress = (LbProgress){g_strdup(groups[1]), g_strdup(groups[2]), lb_count_parse(groups[3]),
                             lb_count_parse(groups[4])};
    return true;
}

void lb_progress_clear(LbProgress *progress)
{
    g_free(progress->code);
    g_free(progress->name);
    *progress = (LbProgress){0};
}

LbLitRun *lb_lit_run_new(const LbReading *file, LbLitHeader header, json_t *notes)
{
    LbLitRun *run = g_new0(LbLitRun, 1);
    run->reading = (LbReading){.config = file->config, .source = lb_source_new(file->source->path)};
    json_object_update_new(run->reading.source->facts, notes);
    run->ending = (LbLitEnding){
        .header = header, .failed_cases = json_object(), .explained_shards = json_object()};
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
    const char *name = run->current.name, *output = lb_output_text(&run->output);
    if (name) {
        if (lb_status_failed(lb_status_parse(run->current.code)) &&
            lb_lit_gtest_split_output(name, output, run->ending.failed_cases))
            lb_json_set_flag(run->ending.explained_shards, name, true);
        LbCase test = {
            .name = name, .seconds = -1, .output = output, .dropped = run->output.dropped};
        lb_lit_add_case(&run->reading, test, run->current.code);
    }
    lb_progress_clear(&run->current);
    lb_output_clear(&run->output);
}

/* The true result of a number comes after any forged one, so doubtful ones give way to it. */
static bool accept_result(LbLitRun *run, LbProgress *progress)
{
    if ((run->ending.header.total >= 0 && progress->total != run->ending.header.total) ||
        progress->number > progress->total)
        return false;
    guint kept = run->positions->len;
    while (kept && position_at(run, kept - 1).number >= progress->number)
        if (!position_at(run, --kept).doubtful)
            return false;
    flush_result(run);
    g_array_set_size(run->reading.source->claims, kept);
    g_array_set_size(run->positions, kept);
    g_array_append_vals(run->positions, &(Position){progress->number, run->in_section}, 1);
    run->ending.header.total = progress->total;
    run->current = *progress;
    *progress = (LbProgress){0};
    run->just_after_result = true;
    run->ended = false;
    lb_lit_summary_clear(&run->ending.summary);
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
    if (banner)
        return true;
    if (lb_status_passed(lb_status_parse(run->current.code)))
        lb_json_set_flag(run->reading.source->facts, "outputs", true);
    lb_output_append_line(&run->output, line);
    return true;
}

static void read_output(LbLitRun *run, const char *line)
{
    bool stars = lb_same(line, STARS);
    if (stars && (!run->in_section || run->after_dashes)) {
        run->in_section = false;
        run->ended = false;
        lb_lit_summary_clear(&run->ending.summary);
    } else {
        lb_output_append_line(&run->output, line);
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
    /* With -a, an empty output is a blank line and the stars. */
    if (first && run->after_blank && lb_same(line, STARS))
        lb_lit_signs_note(&run->reading, run->current.name, run->current.code, "");
    run->after_blank = !*line;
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
    LbLitSummary *summary = &run->ending.summary;
    if (lb_lit_summary_read(summary, line, terminated))
        return true;
    run->ending.stopped |= !in_output && g_str_has_suffix(line, ", skipping remaining tests");
    int64_t selected = lb_lit_ending_counted(&run->ending), total = run->ending.header.total;
    run->ended = *line && ((summary->counted && selected >= total) ||
                           (!in_output && lb_lit_summary_is_terse(summary)));
    if (run->ended && selected == total)
        run->in_section = false;
    return lb_lit_run_is_in_output(run);
}

bool lb_lit_run_is_in_output(const LbLitRun *run)
{
    return run->in_block || run->in_section;
}

bool lb_lit_run_continues_with(const LbLitRun *run, const LbProgress *progress)
{
    return progress->total == run->ending.header.total &&
           progress->number == last_number(run) + 1 && progress->number > 1;
}

bool lb_lit_run_is_under_way(const LbLitRun *run, int64_t total)
{
    return run->ending.header.total == total && !run->ending.summary.started;
}

bool lb_lit_run_has_ended(const LbLitRun *run)
{
    return run->ended;
}

LbSource *lb_lit_run_finish(LbLitRun *run)
{
    flush_result(run);
    /* The log ended inside a test's output, so only a summary that adds up is lit's. */
    if (run->in_section &&
        lb_lit_summary_selected(&run->ending.summary) != run->ending.header.total) {
        lb_lit_summary_clear(&run->ending.summary);
        while (run->positions->len && position_at(run, run->positions->len - 1).doubtful)
            g_array_set_size(run->positions, run->positions->len - 1);
        g_array_set_size(run->reading.source->claims, run->positions->len);
    }
    run->ending.last_number = last_number(run);
    lb_lit_ending_apply(&run->ending, &run->reading);
    lb_signs_keep(run->reading.signs, run->reading.source->facts);
    LbSource *source = run->reading.source;
    lb_lit_summary_clear(&run->ending.summary);
    json_decref(run->ending.failed_cases);
    json_decref(run->ending.explained_shards);
    g_array_unref(run->positions);
    g_free(run);
    return source;
}
