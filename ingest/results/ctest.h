/* What CTest's Test.xml and its JUnit have in common. */
#pragma once

#include <stdbool.h>

/* CTest files every test that could not start as "not run", like the skipped ones. */
bool lb_ctest_is_skip(const char *completion);
