/* The config's waivers, judged against a build's date. */
#pragma once

#include "audit/fleet/history.h"

typedef struct LbWaivers LbWaivers;

LbWaivers *lb_waivers_new(const LbHistory *history);
void lb_waivers_free(LbWaivers *waivers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbWaivers, lb_waivers_free)

/* The name of a waiver in force that covers the case, or NULL. `test` and `lane` may be NULL, and
 * then only a waiver that does not name them applies. */
const char *lb_waivers_cover(LbWaivers *waivers, const char *rule, const char *subject,
                             const char *test, const char *lane);

typedef enum { LB_WAIVER_USED, LB_WAIVER_UNUSED, LB_WAIVER_EXPIRED } LbWaiverState;

typedef struct {
    char *name, *reason;
    char *tracker; /* or NULL */
    int64_t expires;
    LbWaiverState state;
} LbWaiverSummary;

/* How each stands after what has been asked so far. */
GPtrArray *lb_waiver_summaries(const LbWaivers *waivers);
bool lb_waivers_exist(const LbWaivers *waivers);
