// REQUIRES: sg-64
// RUN: %{run} size_64
