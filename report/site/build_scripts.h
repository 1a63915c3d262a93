/* The matrix of each earlier build, for its page to load when it is asked for. */
#pragma once

#include "report/site/grid.h"
#include "report/site/packed_scripts.h"

/* A packed script for each build of the grid but the last: for each lane, a code for each row. */
LbPacker *lb_build_scripts(const LbGrid *grid);
