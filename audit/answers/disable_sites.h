/* Which directives are disables, and on which of the fleet's devices each is in force. */
#pragma once

#include "audit/features/predict.h"

/* An UNSUPPORTED, an XFAIL, or a REQUIRES that asks for a sentinel. */
bool lb_is_disable(const LbClause *clause, const LbConfig *config);

/* The config's max-disable-age, in seconds; negative for no limit. */
int64_t lb_max_disable_age(const LbConfig *config);
/* Whether a tree's clause is known to be older than that. */
bool lb_disable_is_old(const LbClause *clause, const LbHistory *history);

/* One test on one device of a lane. */
typedef struct {
    LbProbe probe;
    const char *lane;
    bool alone;             /* the lane has no other device, so its result is this one's */
    LbCell cell;            /* the lane's result */
    const GPtrArray *named; /* the clauses that lit gave as its reason to skip */
} LbSite;

/* LbSite, for each device of each lane of a survey's window. */
GPtrArray *lb_sites_of(LbWindow *window, uint32_t test);
/* Adds a column's devices, with no result. It may be another window's. */
void lb_sites_add(GPtrArray *sites, const LbWindow *window, const LbColumn *column, uint32_t test);

/* `clause` is one of the test's `clauses`. The result settles what the features leave unknown. */
LbTruth lb_disable_holds(const LbSite *site, const GPtrArray *clauses, const LbClause *clause);
/* What a REQUIRES would be there if its sentinels were set. */
LbTruth lb_requirement_without_sentinels(const LbSite *site, const LbClause *clause);
