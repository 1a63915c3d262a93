// RUN: %{run} event_wait
