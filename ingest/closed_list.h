/* A list of closed trackers, typed by hand or exported as a table. */
#pragma once

#include "core/model/tracker.h"

/* Appends an LbTracker for each. A line that names none gets a warning. */
bool lb_read_closed_list(const char *path, GPtrArray *trackers, LbNotifier *notifier,
                         GError **error);
