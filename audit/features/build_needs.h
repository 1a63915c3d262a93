#pragma once

#include "core/config/config.h"
#include "store/read.h"

/* {feature: [test]} for one build: what its skip reasons and its own trees say that tests require.
 */
json_t *lb_build_needs(LbStore *store, const LbConfig *config, const LbBuild *build,
                       const json_t *trees);
