// RUN: %{run} memset_2d
