/* Private to store/: which arriving files join a run, and which stored ones leave it. */
#pragma once

#include "store/read.h"

/* Fills `fresh` with the files to add and `replaced` with the ids of those to remove, as int64_t.
 * Fails if the arrival would fold two lanes into one. */
bool lb_admit(LbStore *store, const LbArrival *arrival, int64_t run, bool replace, GPtrArray *fresh,
              GArray *replaced, GError **error);
