/* Sets the progress lines of one lit run beside its summary: what it ran, and whether it is whole.
 */
#pragma once

#include "ingest/results/lit_summary.h"

typedef struct {
    int64_t total;    /* that lit set out to run; negative if the log does not say */
    int64_t left_out; /* by a filter, as the header says */
} LbLitHeader;

typedef struct {
    LbLitHeader header;
    int64_t last_number; /* of the progress lines */
    bool stopped;        /* lit said that it skips the remaining tests */
    LbLitSummary summary;
    /* Failed GoogleTest cases, {name: output}, and the set of shards whose output had them. */
    json_t *failed_cases, *explained_shards;
} LbLitEnding;

/* How many of the header's tests the summary counts; --exclude-xfail excludes some as they run. */
int64_t lb_lit_ending_counted(const LbLitEnding *ending);

/* The reading holds a claim for each progress line, and is left with one for each named test. */
void lb_lit_ending_apply(LbLitEnding *ending, LbReading *reading);
