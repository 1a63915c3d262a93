// RUN: %run %s

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    got[i] = add_sat((uchar)(4 * i), (uchar)100);
    want[i] = min(4 * i + 100, 255);
}
