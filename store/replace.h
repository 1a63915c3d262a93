/* Private to store/: which stored files --replace drops. Only the same shard, uploaded again, takes
 * a file's place; a name alone never shows that. */
#pragma once

#include "core/model/arrival.h"

/* Which of its arriving `relatives` takes the place of `file`, one of the `stored`; or NULL. */
const LbSource *lb_successor(const LbSource *file, const GPtrArray *stored,
                             const GPtrArray *relatives);
/* The set of names that the arriving files finished. */
GHashTable *lb_arriving_tests(const LbArrival *arrival);
/* Refuses a replacement that would drop a failure which the arriving files did not run again. */
bool lb_check_replacement(const LbSource *file, const LbSource *successor, const LbArrival *arrival,
                          GHashTable *arriving_tests, GError **error);
/* Adds a warning if the user may have expected `file` to go. */
void lb_explain_keeping(const LbSource *file, const GPtrArray *relatives, LbStrings *warnings);
