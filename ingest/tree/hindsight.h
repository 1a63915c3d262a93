/* What a tree's earlier state shows about today's, and today's files alone cannot. */
#pragma once

#include "ingest/tree/earlier.h"

/* In `trees`: adds as strays the tests whose files are still there but now excluded, and takes from
 * a new disable a reason that is only an old comment. From `devices`, whose lists are older than
 * the change: removes the features that its lit configs no longer name. */
void lb_apply_hindsight(const LbEarlier *earlier, const GPtrArray *trees, const GPtrArray *devices);
