// REQUIRES: aspect-ext_intel_matrix
// RUN: %{run} load_store
