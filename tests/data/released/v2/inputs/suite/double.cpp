// REQUIRES: aspect-fp64
// RUN: %{run} %t.out
