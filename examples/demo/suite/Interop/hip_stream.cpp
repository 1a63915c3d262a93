// REQUIRES: hip
// RUN: %{run} hip_stream
