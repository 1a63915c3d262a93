// RUN: %run %s -DT=float
// RUN: %run --if cl_khr_fp64 %s -DT=double

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    got[i] = round((T)i + (T)0.5f);
    want[i] = i + 1;
}
