/* Private to store/: the true names behind the names that lit's xunit and piglit's JUnit wrote. */
#pragma once

#include "store/sql.h"

/* {xunit name: [true name]}, only for the names that do not stand for themselves alone.
 * Several true names are in the order in which lit writes them. */
json_t *lb_aliases_find(LbStore *store);

/* Whether an xunit name that was stored already now stands for something else. */
bool lb_aliases_moved(LbStore *store, const json_t *before, const json_t *after,
                      const uint8_t *spellings_before, size_t count_before);
