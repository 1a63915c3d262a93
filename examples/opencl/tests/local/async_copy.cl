// RUN: %run %s

kernel void test(global int *got, global int *want)
{
    local int shared[16];
    int i = get_global_id(0);
    shared[get_local_id(0)] = want[i] = 3 * i;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t copied = async_work_group_copy(got + 16 * get_group_id(0), shared, 16, 0);
    wait_group_events(1, &copied);
}
