// REQUIRES: aspect-atomic64
// RUN: %{run} compare_exchange_64
