/* What GoogleTest's JSON and XML have in common. */
#pragma once

#include "ingest/results/reading.h"

/* A test that a global environment skipped is reported as completed, at the epoch. */
bool lb_gtest_never_started(const char *timestamp);
/* Warns, and returns the reason to record. */
const char *lb_gtest_warn_never_started(LbReading *reading);
bool lb_gtest_refuse_listing(GError **error);
