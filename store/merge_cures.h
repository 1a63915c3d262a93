/* Private to store/: a broken or cut file's cure, which is the whole file that makes up for it.
 * Another shard's never does. */
#pragma once

#include "store/read.h"

/* The file, among its run's `sources`, that makes up for one with a problem; or NULL. */
const LbStoredSource *lb_cure_of(LbStore *store, const LbStoredSource *bad,
                                 const GPtrArray *sources);
/* A sentence for each file that is made up for. */
LbStrings *lb_describe_cures(LbStore *store, const GPtrArray *sources);
