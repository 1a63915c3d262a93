// RUN: %{run} shared_alloc
