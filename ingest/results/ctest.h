/* What CTest's Test.xml and its JUnit have in common. */
#pragma once

#include <stdbool.h>

/* CTest files every test that could not start as "not run", like the skipped ones. */
bool lb_ctest_is_skip(const char *completion);
/* Whether it says that it kept only a part of this output. */
bool lb_ctest_has_cut(const char *output);
