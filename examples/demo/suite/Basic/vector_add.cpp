// RUN: %{run} vector_add
