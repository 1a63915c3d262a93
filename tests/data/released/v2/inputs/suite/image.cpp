// UNSUPPORTED: gpu
// UNSUPPORTED-TRACKER: https://example.com/issues/7
// RUN: %{run} %t.out
