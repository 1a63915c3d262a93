/* Each test's details, in a few packed scripts that pages load when they need one. */
#pragma once

#include "report/site/grid.h"
#include "report/site/packed_scripts.h"

/* Packed scripts, each of lb_tests_per_script rows. */
LbPacker *lb_test_scripts(const LbGrid *grid);
size_t lb_tests_per_script(const LbGrid *grid);
