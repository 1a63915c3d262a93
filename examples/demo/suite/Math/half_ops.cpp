// REQUIRES: aspect-fp16
// RUN: %{run} half_ops
