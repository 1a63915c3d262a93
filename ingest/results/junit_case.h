/* One <testcase> of any JUnit dialect, gathered from its attributes and children. */
#pragma once

#include "ingest/results/xml_dialect.h"

typedef struct {
    char *class, *name, *time, *file;
    char *status; /* the attribute, or NULL */
    char *message, *skip_message;
    LbStrings *messages; /* of its failures, which the output has too; or NULL */
    LbOutput output;
    bool failed, errored, skipped, expected_failure, retried, has_status, not_run;
    bool flaky;   /* it passed in the end, whatever failure it keeps */
    bool unknown; /* a status attribute that says none of those, and no pass */
    bool disabled;
    bool never_started; /* GoogleTest's 1970 timestamp */
} LbJunitCase;

void lb_junit_case_start(LbJunitCase *test, const LbElement *element);
/* Returns whether the child's text is output. */
bool lb_junit_case_child(LbJunitCase *test, const LbElement *element);
/* What it says in no particular dialect. The strings are the case's, and `suite`. */
LbCase lb_junit_case_read(LbJunitCase *test, LbReading *reading, const char *suite);
void lb_junit_case_clear(LbJunitCase *test);
