// REQUIRES: aspect-atomic64
// RUN: %{run} fetch_add_64
