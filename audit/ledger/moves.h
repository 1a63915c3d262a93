/* Tests that changed their name between two runs. */
#pragma once

#include "audit/fleet/history.h"

typedef struct {
    uint32_t from, to;
    size_t position; /* of the lane's entry that first had the new name */
} LbMove;

/* Appends an LbMove for each test that git renamed, or whose path apart from case, or else whose
 * file name, fits exactly one that went and one that came. */
void lb_find_moves(const LbHistory *history, const LbCell *before, const LbCell *after,
                   GArray *moves);
