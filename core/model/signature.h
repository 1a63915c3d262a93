/* When two failures have one cause. */
#pragma once

#include <stdbool.h>

/* The cause of a failure that left neither an error nor an exit status. */
#define LB_CAUSE_UNSAID "no error was printed"
/* Joins an exit status to the last line printed, which may have nothing to do with it. */
#define LB_CAUSE_AFTER ", after: "

/* An error line without what varies between two failures of one cause: where it was printed, paths,
 * addresses, ids, times and values. Error codes and symbols stay. */
char *lb_error_signature(const char *line);

/* False for NULL and for a line that says nothing of its own, such as a bare exit code, signal or
 * timeout, or a runner's "failed": unrelated failures share it. */
bool lb_cause_has_words(const char *reason);
