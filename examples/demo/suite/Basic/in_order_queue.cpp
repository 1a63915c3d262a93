// RUN: %{run} in_order_queue
