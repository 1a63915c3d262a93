// RUN: %{run} local_accessor
