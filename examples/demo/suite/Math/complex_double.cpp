// REQUIRES: aspect-fp64
// RUN: %{run} complex_double
