// RUN: %{run} min_max
