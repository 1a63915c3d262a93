/* Failures grouped by what they printed. */
#pragma once

#include "audit/answers/issues.h"
#include "audit/ledger/events.h"

/* A night may have a million, so its constant strings are the store's, or interned. */
typedef struct {
    const char *test, *lane;
    LbStatus status;
    LbTruth is_new;                    /* unknown on a lane's first run */
    const char *last_good, *first_bad; /* builds, or NULL */
    char *device;                      /* which of the lane's failed, or NULL */
    LbStrings *owners;                 /* NULL if there are none */
    const char *old_error; /* if it failed in the baseline for another cause; else NULL */
    const char *follows;   /* the test whose hang it came after, or NULL */
    const LbIssue *issue;  /* or NULL */
    int flaky_failures, flaky_runs, flaky_lanes; /* 0 unless it comes and goes */
} LbFailure;

typedef struct {
    char *signature, *example;
    bool has_words; /* false if its failures printed nothing telling */
    bool is_new;    /* any of its failures is */
    bool leads;     /* one of its failures is a hang that others follow */
    bool follows;   /* all of its failures follow one */
    char *scope;    /* the backends that it is found on, in words */
    LbStrings *tests, *lanes;
    GPtrArray *failures;
} LbCause;

/* A hang that others follow comes first, then the new and the large. Counts each issue's failures.
 */
GPtrArray *lb_causes(LbWindow *window, LbLedgers *ledgers, const LbEvents *events,
                     const GPtrArray *issues);
