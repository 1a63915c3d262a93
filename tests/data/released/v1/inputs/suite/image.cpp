// UNSUPPORTED: gpu
// RUN: %{run} %t
