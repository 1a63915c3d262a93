// REQUIRES: aspect-ext_intel_matrix
// RUN: %{run} multiply_int8
