/* What the tests of one build require, for its export. */
#pragma once

#include "core/config/config.h"
#include "store/read.h"

/* By feature, the LbStrings of the tests that require it, as the build's skip reasons and its own
 * trees say. */
GHashTable *lb_build_needs(LbStore *store, const LbConfig *config, const LbBuild *build);
