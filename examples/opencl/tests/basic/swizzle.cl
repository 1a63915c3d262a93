// RUN: %run %s

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    int4 v = (int4)(i, i + 1, i + 2, i + 3);
    got[i] = v.wzyx.lo.y;
    want[i] = i + 2;
}
