// RUN: %{run} buffer_copy
