// REQUIRES: aspect-fp64
// RUN: %{run} fma_double
