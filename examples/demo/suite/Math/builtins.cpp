// RUN: %{run} builtins

int main() {
  sycl::queue q;
  check_builtins<float>(q);
  if (!q.get_device().has(sycl::aspect::fp64)) {
    std::puts("aspect::fp64 not supported, skipping double");
    return 0;
  }
  check_builtins<double>(q);
}
