// RUN: %{run} %t
