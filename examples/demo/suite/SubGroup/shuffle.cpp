// RUN: %{run} shuffle
