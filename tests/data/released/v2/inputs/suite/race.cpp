// RUN: %{run} %t.out
