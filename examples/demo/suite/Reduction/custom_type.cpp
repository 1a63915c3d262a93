// XFAIL: hip
// XFAIL-TRACKER: https://example.com/tracker/reduction-custom-type
// RUN: %{run} custom_type
