// RUN: %run %s -DT=float
// RUN: %run --if cl_khr_fp64 %s -DT=double

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    got[i] = fma((T)i, (T)3, (T)7);
    want[i] = 3 * i + 7;
}
