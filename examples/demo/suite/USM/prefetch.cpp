// UNSUPPORTED: windows || level_zero
// UNSUPPORTED-TRACKER: https://example.com/tracker/usm-prefetch
// RUN: %{run} prefetch
