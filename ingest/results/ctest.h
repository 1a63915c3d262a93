/* CTest's Test.xml. Names match those of its JUnit output, so that the two merge. */
#pragma once

#include <stdbool.h>

/* CTest files every test that could not start as "not run", like the skipped ones. */
bool lb_ctest_is_skip(const char *completion);
