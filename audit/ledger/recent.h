/* Each test's failures in the last 30 days, by cause and across lanes. A lane's record cannot show
 * a failure that visits each lane once. */
#pragma once

#include "audit/ledger/ledger.h"

enum { LB_RECENT_DAYS = 30 };

/* Failures on one lane with no pass between them, as positions of builds. */
typedef struct {
    const LbLane *lane;
    size_t first, end; /* `end` is the pass that ended it, or SIZE_MAX */
} LbStretch;

/* One test failing for one cause. */
typedef struct LbRecurrence {
    struct LbRecurrence *next; /* the test's cause before this one, or NULL */
    const char *signature;
    int failures, runs; /* the second counts every run that executed the test, on any lane */
    int lanes;
    int episodes; /* stretches that overlap in time are one */
    bool ended;   /* some stretch has */
    guint stretch_count;
    LbStretch *stretches;
} LbRecurrence;

typedef struct LbRecent LbRecent;
LbRecent *lb_recent_new(const LbHistory *history, LbLedgers *ledgers);
void lb_recent_free(LbRecent *recent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbRecent, lb_recent_free)

/* The test's latest cause, or NULL. */
const LbRecurrence *lb_recurrences(const LbRecent *recent, uint32_t test);
/* NULL if the test has not failed so. */
const LbRecurrence *lb_recurrence(const LbRecent *recent, uint32_t test, const char *signature);
/* The latest run in which it passed on a retry, unless the first try had another cause; or NULL. */
const LbRun *lb_recent_retry(const LbRecent *recent, uint32_t test, const char *signature);

static inline bool lb_comes_and_goes(const LbRecurrence *recurrence)
{
    return recurrence && recurrence->episodes >= 2 && recurrence->ended;
}

/* The lane's latest stretch of it, or NULL. */
const LbStretch *lb_recurrence_on(const LbRecurrence *recurrence, const LbLane *lane);
/* A failure of the test that comes and goes across lanes, this one among them; or NULL. */
const LbRecurrence *lb_wandering_failure(const LbRecent *recent, uint32_t test, const LbLane *lane);
/* The one definition of flaky, for a test on the ledger's lane. */
bool lb_is_flaky(const LbRecent *recent, const LbLedger *ledger, uint32_t test);

/* "failed 3 of 56 runs, on 3 lanes"; `lanes` 0 leaves that part out. */
LbPhrase lb_rate_words(int failures, int runs, int lanes);
