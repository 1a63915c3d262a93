// ALLOW_RETRIES: 2
// RUN: %{run} kernel_bundle
