// UNSUPPORTED: cuda
// RUN: %{run} span
