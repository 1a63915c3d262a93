// RUN: %{run} compare_exchange
