/* One <testcase> of any JUnit dialect, gathered from its attributes and children. */
#pragma once

#include "ingest/results/xml_dialect.h"

typedef struct {
    char *class, *name, *time;
    char *message, *skip_message;
    LbOutput output;
    bool failed, errored, skipped, expected_failure, retried, has_status, not_run;
    bool unknown;       /* a status attribute that says none of those, and no pass */
    bool never_started; /* GoogleTest's 1970 timestamp */
} LbJunitCase;

void lb_junit_case_start(LbJunitCase *test, const LbElement *element);
/* Returns whether the child's text is output. */
bool lb_junit_case_child(LbJunitCase *test, const LbElement *element);
/* Adds the case, and returns whether its name is in the shape that lit writes.
 * Clears the case. */
bool lb_junit_case_end(LbJunitCase *test, LbReading *reading, const char *suite, bool may_be_lit);
void lb_junit_case_clear(LbJunitCase *test);
