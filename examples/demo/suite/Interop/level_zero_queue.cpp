// REQUIRES: level-zero
// RUN: %{run} level_zero_queue
