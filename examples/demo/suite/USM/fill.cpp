// RUN: %{run} fill
