#include "audit/answers/slowest.h"

static void free_timed(void *data)
{
    g_free(((LbTimedTest *)data)->test);
    g_free(data);
}

static int compare_times(const void *a, const void *b)
{
    return LB_ORDER((*(LbRow *const *)b)->ms, (*(LbRow *const *)a)->ms);
}

GPtrArray *lb_slowest(const LbWindow *window, const LbColumn *column, size_t most)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    LB_EACH_TEST (test, window->tests)
        if (column->rows[test].ms > 0 && lb_cell_ran(column->cells[test]))
            g_ptr_array_add(rows, &column->rows[test]);
    g_ptr_array_sort(rows, compare_times);
    GPtrArray *slowest = g_ptr_array_new_with_free_func(free_timed);
    for (size_t i = 0; i < MIN(most, rows->len); i++) {
        const LbRow *row = rows->pdata[i];
        LbTimedTest timed = {g_strdup(lb_history_name(window->history, row->test)), row->status,
                             row->ms / 1000.0};
        g_ptr_array_add(slowest, g_memdup2(&timed, sizeof timed));
    }
    return slowest;
}
