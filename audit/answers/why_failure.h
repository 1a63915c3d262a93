/* How often a test fails on a lane, and its latest failure there. */
#pragma once

#include "audit/answers/run_summary.h"
#include "audit/answers/why_onset.h"
#include "audit/ledger/ledger.h"

/* Over the lane's recent runs that tested it. If it is failing, they end with its last failure. */
typedef struct {
    int failed, runs;
    int retried;  /* passes after a failed try */
    int in_a_row; /* failures since it last did not fail */
} LbFailureRate;

/* A test that was already failing began to fail as it does now. */
typedef struct {
    char *build, *old_cause;
    LbOnset *onset;
} LbErrorChange;

typedef struct {
    LbFailureRate rate;
    LbRunSummary *run; /* of the latest failure, else of the latest retry */
    LbStatus status;
    char *cause, *output; /* either may be NULL */
    size_t cause_line;    /* of the output, from 0; past its end if it is not known */
    bool from_lit;
    LbErrorChange *new_error; /* or NULL */
} LbWhyFailure;

/* NULL if the test is not failing on the ledger's lane, and has not lately. `names` are
 * the test's, the former ones too. */
LbWhyFailure *lb_why_failure(const LbLedger *ledger, uint32_t test, const LbStrings *names);
void lb_why_failure_free(LbWhyFailure *failure);
