/* Private to store/: the arriving files that could have to do with a stored one, so that thousands
 * of small files are not compared pair by pair. */
#pragma once

#include "core/model/source.h"

typedef struct LbRelatives LbRelatives;

/* Borrows the files. */
LbRelatives *lb_relatives_new(const GPtrArray *arriving);
void lb_relatives_free(LbRelatives *relatives);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbRelatives, lb_relatives_free)

/* Those that share a test or a place with it, in their order. All, if it has no tests to go by. */
GPtrArray *lb_relatives_of(const LbRelatives *relatives, const LbSource *file);
