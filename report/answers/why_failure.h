/* What `why` says of a failure: its rate, and what changed when it began. */
#pragma once

#include "audit/answers/why_test.h"
#include "report/document.h"

/* Adds the keys of the lane's failure and onset, where it has them. */
void lb_why_failure_json(json_t *json, const LbWhyLane *lane);

/* "failed 3 of 20 runs, the last 3 in a row". */
char *lb_failure_rate_text(const LbFailureRate *rate);
/* `job` may be NULL. */
void lb_job_layout(LbDocument *document, int depth, const char *label, const char *job);
/* The ranges with their commits. */
void lb_ranges_layout(LbDocument *document, int depth, const LbOnset *onset);
/* When the lane's present error replaced another, and over which commits; else nothing. */
void lb_new_error_layout(LbDocument *document, int depth, const LbWhyLane *lane);
