// REQUIRES: gpu
// RUN: %{run} device_selector
