// RUN: %run %s

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    atomic_add(&got[i % 4], 2);
    want[i] = i < 4 ? 32 : 0;
}
