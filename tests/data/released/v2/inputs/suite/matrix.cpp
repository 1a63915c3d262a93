// REQUIRES: aspect-matrix
// RUN: %{run} %t.out
