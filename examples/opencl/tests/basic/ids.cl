// RUN: %run %s

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    got[i] = get_group_id(0) * get_local_size(0) + get_local_id(0);
    want[i] = i;
}
