// RUN: %{run} broadcast
