/* Failures grouped by what they printed, and flaky tests. */
#pragma once

#include "audit/ledger/events.h"

/* [{"signature", "example", "scope", "new", "tests", "lanes",
 *   "failures": [{"test", "lane", "status", "new", "last_good", "first_bad"}]}], new and large
 * first. */
json_t *lb_causes(LbWindow *window, LbLedgers *ledgers, const LbEvents *events);

/* [{"test", "lane", "retries", "flips"}] */
json_t *lb_flaky(LbWindow *window, LbLedgers *ledgers);

/* An error line with its numbers, addresses and paths masked. */
char *lb_error_signature(const char *line);
