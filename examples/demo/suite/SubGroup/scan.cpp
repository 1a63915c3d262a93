// RUN: %{run} scan
