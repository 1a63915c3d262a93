// RUN: %run %s

kernel void test(global int *got, global int *want)
{
    local int shared[16];
    int i = get_global_id(0), l = get_local_id(0);
    shared[l] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    got[i] = shared[15 - l];
    want[i] = i ^ 15;
}
