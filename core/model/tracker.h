/* One issue under its many spellings: an address, owner/repo#12, #12, 12 or PROJECT-12. */
#pragma once

#include "core/base/base.h"

typedef struct {
    char *id;      /* its number or key, in lower case; else its whole address */
    char *project; /* such as intel/llvm; NULL if the spelling does not say */
} LbTracker;

/* NULL if the text is none of those. */
LbTracker *lb_tracker_parse(const char *text);
void lb_tracker_free(LbTracker *tracker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LbTracker, lb_tracker_free)

/* A bare number matches that number in any project. Either may be NULL, and then matches none. */
bool lb_trackers_match(const LbTracker *one, const LbTracker *other);
