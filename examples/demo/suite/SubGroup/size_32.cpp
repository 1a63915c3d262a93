// REQUIRES: sg-32
// RUN: %{run} size_32
