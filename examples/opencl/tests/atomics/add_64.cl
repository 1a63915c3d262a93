// REQUIRES: cl_khr_int64_base_atomics
// RUN: %run %s
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    atom_add((global long *)got, 0x100000001);
    want[i] = i < 2 ? 64 : 0;
}
