/* When two failures have one cause. */
#pragma once

#include <stdbool.h>

/* An error line with its numbers, addresses and paths masked. */
char *lb_error_signature(const char *line);

/* False for NULL and for a line that says nothing of its own, such as a bare exit code or signal:
 * unrelated failures share it. */
bool lb_cause_has_words(const char *reason);
