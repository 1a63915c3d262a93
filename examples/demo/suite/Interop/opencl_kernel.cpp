// REQUIRES: opencl
// RUN: %{run} opencl_kernel
