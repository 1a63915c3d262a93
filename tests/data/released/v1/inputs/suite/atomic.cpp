// XFAIL: gpu
// RUN: %{run} %t
