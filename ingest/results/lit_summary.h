/* The end of one lit run in a log: its lists of tests and its counts. */
#pragma once

#include "ingest/results/reading.h"

typedef struct {
    json_t *listed; /* {name: status} */
    LbStatus open_list;
    int64_t counts[LB_STATUS_END];
    int64_t discovered;
    bool started;
    bool timed;    /* it has "Testing Time" */
    bool counting; /* it is past the lists, so rows of counts may follow */
    bool counted;  /* one did */
} LbLitSummary;

/* Whether a line opens a list or the counts. */
bool lb_lit_summary_opens(const char *line);
/* Returns whether the line belongs to the summary. */
bool lb_lit_summary_read(LbLitSummary *summary, const char *line, bool terminated);
/* Whether it counts failures only, as with -q and --terse-summary. */
bool lb_lit_summary_is_terse(const LbLitSummary *summary);
/* The tests counted, less the excluded ones. */
int64_t lb_lit_summary_selected(const LbLitSummary *summary);
void lb_lit_summary_clear(LbLitSummary *summary);
