#include "audit/answers/slowest.h"

static void free_timed(void *data)
{
    g_free(((LbTimedTest *)data)->test);
    g_free(data);
}

static int compare_times(const void *a, const void *b, void *details)
{
    return LB_ORDER(((LbDetail *)details)[*(const uint32_t *)b].ms,
                    ((LbDetail *)details)[*(const uint32_t *)a].ms);
}

static void keep_slowest(GArray *tests, const LbColumn *column, size_t most)
{
    g_array_sort_with_data(tests, compare_times, column->details);
    g_array_set_size(tests, (guint)MIN(tests->len, most));
}

GPtrArray *lb_slowest(const LbWindow *window, const LbColumn *column, size_t most)
{
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(uint32_t));
    int32_t to_beat = 0;
    LB_EACH_TEST (test, window->tests) {
        if (column->details[test].ms <= to_beat || !lb_cell_ran(column->cells[test]))
            continue;
        if (g_array_append_val(tests, test)->len / 2 < most)
            continue;
        keep_slowest(tests, column, most);
        to_beat = column->details[g_array_index(tests, uint32_t, most - 1)].ms;
    }
    keep_slowest(tests, column, most);
    GPtrArray *slowest = g_ptr_array_new_with_free_func(free_timed);
    LB_EACH_TEST (test, tests) {
        LbTimedTest timed = {g_strdup(lb_history_name(window->history, test)),
                             lb_column_status(column, test), column->details[test].ms / 1000.0};
        g_ptr_array_add(slowest, g_memdup2(&timed, sizeof timed));
    }
    return slowest;
}
