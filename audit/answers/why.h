/* One test or one feature, lane by lane. */
#pragma once

#include "audit/features/features.h"
#include "audit/ledger/ledger.h"

/* The why answer for a whole or partial name. The error lists candidates or near misses. */
json_t *lb_why(LbWindow *window, LbLedgers *ledgers, const char *name, GError **error);

json_t *lb_why_test(LbWindow *window, LbLedgers *ledgers, uint32_t test);
json_t *lb_why_feature(LbWindow *window, LbLedgers *ledgers, const LbFeature *feature);

/* Whether this cell of this run exercised the feature for a test that needs it. */
bool lb_need_was_met(LbNeed need, const char *feature, LbCell cell, const GPtrArray *devices);
/* {"build", "date"}, or null. */
json_t *lb_moment_json(const LbBuild *build);
