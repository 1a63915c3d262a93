// Sequential consistency is optional in OpenCL 3.0.
// UNSUPPORTED: rusticl
// RUN: %run %s -cl-std=CL3.0

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    atomic_fetch_add((global atomic_int *)got + i, i);
    want[i] = i;
}
