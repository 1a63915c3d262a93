/* One copy of each test's name, for all the files of a command. */
#pragma once

#include "core/model/source.h"

typedef struct LbNamePool LbNamePool;

LbNamePool *lb_name_pool_new(void);
void lb_name_pool_free(LbNamePool *pool);

/* Points the claims at the pool's names, so the pool must outlive the source. For any thread. */
void lb_name_pool_share(LbNamePool *pool, LbSource *source);
const GPtrArray *lb_name_pool_names(const LbNamePool *pool);
