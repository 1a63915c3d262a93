// REQUIRES: TEMPORARY_DISABLED
// RUN: %{run} large_range
