/* Which of the config's sections speak of a test. */
#pragma once

#include "audit/fleet/history.h"

/* Whether a glob matches the test's name, or one that the lane reported it under. With `lane` NULL,
 * any lane's counts. */
bool lb_history_matches(const LbHistory *history, const char *test, const char *lane,
                        char *const *globs);

/* `items` has one for each section of the kind, in the config's order. Gives those whose `tests`
 * may match, in that order, so that thousands of sections are not each tried on every test. */
GPtrArray *lb_candidates_for_test(const LbHistory *history, const char *kind,
                                  const GPtrArray *items, const char *test, const char *lane);
