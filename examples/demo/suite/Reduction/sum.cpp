// RUN: %{run} sum
