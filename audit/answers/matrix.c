#include "audit/answers/matrix.h"

static void free_lane(void *data)
{
    LbMatrixLane *lane = data;
    g_free(lane->name);
    g_clear_pointer(&lane->run, lb_run_summary_free);
    g_free(lane->cells);
    g_clear_pointer(&lane->slowest, g_ptr_array_unref);
    g_free(lane->last_build);
    g_free(lane);
}

static LbMatrixLane *add_lane(GPtrArray *lanes, const LbLane *source)
{
    LbMatrixLane *lane = g_new0(LbMatrixLane, 1);
    lane->name = g_strdup(source->name);
    g_ptr_array_add(lanes, lane);
    return lane;
}

static void add_column(LbMatrix *matrix, const LbWindow *window, LbColumn *column, size_t slowest)
{
    LbMatrixLane *lane = add_lane(matrix->lanes, column->lane);
    lane->run = lb_run_summary(window->history->store, column->run);
    lane->run->fault = g_strdup(column->entry->trust.fault);
    lane->cells = g_new(LbCell, window->tests->len);
    lb_column_load_details(column, window->history);
    lane->slowest = lb_slowest(window, column, slowest);
    g_clear_pointer(&column->details, g_free);
    size_t row = 0;
    LB_EACH_TEST (test, window->tests)
        lane->cells[row++] = column->cells[test];
}

LbMatrix *lb_matrix(const LbWindow *window, size_t slowest)
{
    const LbHistory *history = window->history;
    LbMatrix *matrix = g_new(LbMatrix, 1);
    *matrix = (LbMatrix){
        g_strdup(history->build->branch),          g_strdup(history->build->name),
        g_ptr_array_new_with_free_func(free_lane), g_ptr_array_new_with_free_func(free_lane),
        g_ptr_array_sized_new(window->tests->len), slowest > 0};
    LB_EACH (LbColumn, column, window->columns)
        add_column(matrix, window, column, slowest ? slowest : LB_SLOWEST_SHOWN);
    LB_EACH (const LbLane, lane, history->lanes) {
        const LbEntry *latest = lb_lane_latest(lane);
        if (lane->overdue)
            add_lane(matrix->missing, lane)->last_build =
                g_strdup(latest ? latest->run->build->name : NULL);
    }
    LB_EACH_TEST (test, window->tests)
        g_ptr_array_add(matrix->tests, (void *)lb_history_name(history, test));
    return matrix;
}

void lb_matrix_free(LbMatrix *matrix)
{
    g_free(matrix->branch);
    g_free(matrix->build);
    g_ptr_array_unref(matrix->lanes);
    g_ptr_array_unref(matrix->missing);
    g_ptr_array_unref(matrix->tests);
    g_free(matrix);
}
