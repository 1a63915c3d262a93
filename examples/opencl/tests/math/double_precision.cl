// REQUIRES: cl_khr_fp64
// RUN: %run %s

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    double large = 0x1p40;
    got[i] = (large + i) - large;
    want[i] = i;
}
