// REQUIRES: cuda
// RUN: %{run} cuda_stream
