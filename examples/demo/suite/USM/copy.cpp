// RUN: %{run} copy
