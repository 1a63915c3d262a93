/* piglit's JUnit, read so that it gives the rows and statuses of its JSON. */
#pragma once

#include "ingest/results/junit_case.h"

/* Of a case in a suite named "piglit". */
bool lb_is_piglit_case(const LbJunitCase *test);
/* With --junit-subtests a test is a suite, and its subtests are cases. This folds one into `test`.
 */
void lb_piglit_add_subtest(LbJunitCase *test, const LbJunitCase *subtest);
void lb_piglit_add_case(LbReading *reading, LbJunitCase *test);
