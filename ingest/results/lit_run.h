/* One invocation of lit within a log.
 *
 * Tests can print anything, lit's own lines included. So a result line counts only outside a test's
 * block, with this run's total and a rising number, and the whole is checked against the summary.
 */
#pragma once

#include "ingest/results/lit_ending.h"

typedef struct {
    char *code, *name;
    int64_t number, total;
} LbProgress;

/* Reads "PASS: suite :: test (3 of 9)". Clear it afterwards. */
bool lb_progress_parse(const char *line, LbProgress *progress);
void lb_progress_clear(LbProgress *progress);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LbProgress, lb_progress_clear)

typedef struct LbLitRun LbLitRun;

/* Takes `notes`, the facts so far. */
LbLitRun *lb_lit_run_new(const LbReading *file, LbLitHeader header, json_t *notes);

/* Returns whether the line was the run's own. */
bool lb_lit_run_read(LbLitRun *run, const char *line, bool terminated);
/* Whether a test's own output may still be going on. */
bool lb_lit_run_is_in_output(const LbLitRun *run);
/* Whether `progress` is the very next result of a run that seemed to have ended or been left. */
bool lb_lit_run_continues_with(const LbLitRun *run, const LbProgress *progress);
bool lb_lit_run_is_under_way(const LbLitRun *run, int64_t total);
bool lb_lit_run_has_ended(const LbLitRun *run);

/* Frees the run and returns what it showed. */
LbSource *lb_lit_run_finish(LbLitRun *run);
