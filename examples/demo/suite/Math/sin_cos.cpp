// RUN: %{run} sin_cos
