// RUN: %{run} fetch_add
