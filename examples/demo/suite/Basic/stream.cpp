// RUN: %{run} stream

int main() {
  sycl::queue q;
  stream_values<float>(q);
  if (q.get_device().has(sycl::aspect::fp64))
    stream_values<double>(q);
}
