// RUN: %run %s -DT=float
// RUN: %run --if cl_khr_fp64 %s -DT=double

kernel void test(global int *got, global int *want)
{
    int i = get_global_id(0);
    got[i] = rint(sqrt((T)(i * i)));
    want[i] = i;
}
