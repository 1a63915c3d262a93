/* What each recent build changed, as `diff` told it then. */
#pragma once

#include "audit/answers/diff.h"
#include "audit/answers/trend.h"

/* Sets of tests' names. A test counts once, however many lanes show it. */
typedef enum { LB_NEWLY_FAILING, LB_STOPPED_RUNNING, LB_BEGAN_RUNNING, LB_NEWS_KINDS } LbNewsKind;

typedef struct {
    char *example; /* NULL for failures that printed nothing telling */
    LbStrings *tests;
} LbNewCause;

typedef struct {
    const LbBuild *build;
    LbDiff *diff;
    LbStrings *news[LB_NEWS_KINDS];
    GPtrArray *causes; /* LbNewCause, the largest first */
} LbNight;

/* The last `most` builds before the one being read, oldest first, back to where pruning ended.
 * Ledgers only step forward cheaply, so call this before any other use of them. */
GPtrArray *lb_earlier_nights(const LbHistory *history, LbLedgers *ledgers, size_t most);
/* Appends the build being read. */
void lb_add_latest_night(GPtrArray *nights, const LbHistory *history, LbLedgers *ledgers);
LbTrend *lb_news_trend(const LbHistory *history, const GPtrArray *nights);
