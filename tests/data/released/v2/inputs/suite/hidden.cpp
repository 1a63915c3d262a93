// RUN: %if !gpu %{ %{run} %t.out %}
