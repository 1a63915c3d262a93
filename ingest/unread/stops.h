/* Whether a log shows that the build or the job stopped, so that tests may never have started.
 *
 * A build tool also stops when the step that runs the tests fails. That is no second problem,
 * unless it had steps left. */
#pragma once

#include "core/base/base.h"

typedef struct {
    char *killed, *stopped; /* why the job ended, and why the build did */
    char *failed_target;    /* ninja's last */
    int64_t steps_left;     /* by ninja's last status line */
    bool partway;           /* by make's last percentage */
    int failed_steps, failed_test_steps;
    int make_level; /* of the last error, plus one; 0 if the next starts a new chain */
    bool tests_failed, step_has_failed_tests, step_failed, is_probe;
} LbStops;

void lb_stops_read(LbStops *stops, const char *line);
/* Says that the line before was a runner's report of a failing test. */
void lb_stops_note_failed_test(LbStops *stops);
/* NULL if nothing stopped. */
const char *lb_stops_problem(const LbStops *stops);
void lb_stops_clear(LbStops *stops);
