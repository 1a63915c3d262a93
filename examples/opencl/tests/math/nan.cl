// RUN: %run %s

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    float quotient = (float)i / (float)i;
    got[i] = quotient != quotient;
    want[i] = i == 0;
}
