/* Finds the CODEOWNERS of the repository that a suite is in. */
#pragma once

#include "core/model/codeowners.h"

/* NULL if there is none, or with a warning if it cannot be read. */
LbCodeowners *lb_read_owners_file(const char *suite_root, LbNotifier *notifier);
