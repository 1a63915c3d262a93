/* Telling two runs of the same tests from two shards of one run. */
#pragma once

#include "core/model/source.h"

/* Of two files' facts: whether they give the same shard numbers, or neither gives any. */
bool lb_same_shards(const json_t *a, const json_t *b);
/* Of two sealed files: whether they share over half of the smaller one's tests. */
bool lb_sources_overlap(const LbSource *a, const LbSource *b);

typedef bool (*LbPairFilter)(const LbSource *earlier, const LbSource *later);

/* Finds two files of one format that overlap and pass the filter. The first `settled` files are not
 * compared with each other. */
bool lb_find_overlap(const GPtrArray *sources, size_t settled, LbPairFilter matters,
                     const LbSource **earlier, const LbSource **later);
