/* What skips say in their own words: that the test needs a feature, and that the lane lacks it. */
#pragma once

#include "audit/fleet/window.h"

typedef struct {
    const char *feature; /* as the skip spelt it, or its capability; it lasts for ever */
    bool printed; /* by a pass, so other passes prove something only if their output is seen */
} LbSkipNeed;

/* Reads the skips of every column, and fills in what each has `shown`. */
typedef struct LbSkipNeeds LbSkipNeeds;
LbSkipNeeds *lb_skip_needs_new(const LbWindow *window);
void lb_skip_needs_free(LbSkipNeeds *needs);

/* These need a window that has them, as a survey's does. NULL counts as empty. */
const GPtrArray *lb_skip_needs_of(const LbWindow *window, uint32_t test);
/* The features, as strings, that one column's skip of the test names. Free the array. */
GPtrArray *lb_skip_lacks(const LbWindow *window, const LbColumn *column, uint32_t test);

/* The capability that a feature spells, or else the feature itself. */
const char *lb_feature_key(const LbConfig *config, const char *feature);
