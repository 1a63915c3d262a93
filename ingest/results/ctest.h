/* CTest's Test.xml. Names match those of its JUnit output, so that the two merge. */
#pragma once

#include <stdbool.h>

/* CTest files a test that could not start among the skipped ones. */
bool lb_ctest_could_not_start(const char *completion);
