// REQUIRES: aspect-ext_oneapi_bindless_images
// RUN: %{run} bindless_read
