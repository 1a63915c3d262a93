/* Lines that a runner starts at the left edge. Whatever stands before one is a tool's prefix. */
#pragma once

#include "core/base/base.h"

typedef struct {
    size_t offset; /* of the runner's own text */
    bool is_sure;  /* or else prose could quote it, and it needs neighbours with its prefix */
    /* For a runner that shows its tests' output, which may hold other landmarks: the line that ends
     * its run. */
    const GRegex *ending;
} LbLandmark;

bool lb_find_landmark(const char *line, LbLandmark *found);
