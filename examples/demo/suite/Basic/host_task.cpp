// RUN: %{run} host_task
