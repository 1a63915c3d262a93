#include "audit/fleet/window.h"

#include "audit/fleet/cells.h"
#include "core/cause/cause.h"
#include "core/model/run_devices.h"

#include <stdlib.h>

LbColumn *lb_column_new(const LbHistory *history, LbLane *lane, const LbEntry *entry)
{
    LbColumn *column = g_new(LbColumn, 1);
    *column = (LbColumn){.lane = lane,
                         .entry = entry,
                         .run = entry->run,
                         .cells = lb_history_cells(history, entry->run),
                         .reaches = lb_store_reaches(history->store, entry->run),
                         .devices = lb_store_devices(history->store, entry->run),
                         .proofs = lb_table_new(NULL),
                         .shown = g_hash_table_new(g_str_hash, g_str_equal)};
    return column;
}

void lb_column_load_details(LbColumn *column, const LbHistory *history)
{
    column->details = g_new0(LbDetail, history->test_count);
    g_autoptr(GArray) rows = lb_store_rows(history->store, column->run);
    for (size_t i = 0; i < rows->len; i++) {
        const LbRow *row = lb_row_at(rows, i);
        column->details[row->test] = (LbDetail){row->reason, row->log, row->ms};
    }
    for (uint32_t test = 1; column->run->pruning && test < history->test_count; test++)
        column->details[test].ms = -1;
}

void lb_column_free(LbColumn *column)
{
    g_free(column->cells);
    g_free(column->details);
    lb_reaches_free(column->reaches);
    g_ptr_array_unref(column->devices);
    g_hash_table_unref(column->proofs);
    g_hash_table_unref(column->shown);
    g_free(column);
}

static void add_lane(LbWindow *window, LbLane *lane, LbWindowKind kind)
{
    const LbEntry *shown = lb_lane_latest(lane), *sound = lb_lane_last_sound(lane);
    bool is_own = shown && shown->run->build == window->history->build;
    if (!is_own && lb_lane_has_ended(lane))
        return;
    if (!is_own && (kind == LB_WINDOW_OWN || lane->overdue))
        shown = NULL;
    if (sound && (kind == LB_WINDOW_LAST_SOUND || (shown && kind == LB_WINDOW_SOUND)))
        shown = sound;
    if (shown)
        g_ptr_array_add(window->columns, lb_column_new(window->history, lane, shown));
    if (sound && sound != shown)
        g_ptr_array_add(window->stand_ins, lb_column_new(window->history, lane, sound));
}

LbWindow *lb_window_of_cells(LbHistory *history, LbWindowKind kind)
{
    LbWindow *window = g_new0(LbWindow, 1);
    window->history = history;
    window->columns = g_ptr_array_new_with_free_func((GDestroyNotify)lb_column_free);
    window->stand_ins = g_ptr_array_new_with_free_func((GDestroyNotify)lb_column_free);
    window->tests = g_array_new(false, false, sizeof(uint32_t));
    LB_EACH (LbLane, lane, history->lanes)
        add_lane(window, lane, kind);
    window->all_columns = g_ptr_array_new();
    g_ptr_array_extend(window->all_columns, window->columns, NULL, NULL);
    g_ptr_array_extend(window->all_columns, window->stand_ins, NULL, NULL);
    for (uint32_t test = 1; test < history->test_count; test++)
        if (lb_window_lists(window, test))
            g_array_append_val(window->tests, test);
    lb_history_sort_tests(history, window->tests);
    return window;
}

LbWindow *lb_window_new(LbHistory *history, LbWindowKind kind)
{
    LbWindow *window = lb_window_of_cells(history, kind);
    LB_EACH (LbColumn, column, window->all_columns)
        lb_column_load_details(column, history);
    return window;
}

void lb_window_free(LbWindow *window)
{
    if (!window)
        return;
    g_ptr_array_unref(window->all_columns);
    g_ptr_array_unref(window->columns);
    g_ptr_array_unref(window->stand_ins);
    g_array_unref(window->tests);
    g_free(window);
}

LbStrings *lb_window_lanes(const LbWindow *window)
{
    LbStrings *lanes = lb_strings_new();
    LB_EACH (const LbColumn, column, window->columns)
        lb_strings_add(lanes, column->lane->name);
    return lanes;
}

static int compare_with_column(const void *lane, const void *column)
{
    return strcmp(lane, (*(LbColumn *const *)column)->lane->name);
}

LbColumn *lb_window_column(const LbWindow *window, const char *lane)
{
    LbColumn **found = lane && window->columns->len
                           ? bsearch(lane, window->columns->pdata, window->columns->len,
                                     sizeof *found, compare_with_column)
                           : NULL;
    return found ? *found : NULL;
}

bool lb_window_executed(const LbWindow *window, uint32_t test)
{
    LB_EACH (const LbColumn, column, window->columns)
        if (lb_column_executed(column, test))
            return true;
    return false;
}

bool lb_window_lists(const LbWindow *window, uint32_t test)
{
    LB_EACH (const LbColumn, column, window->columns)
        if (lb_cell_listed(column->cells[test]))
            return true;
    return false;
}

bool lb_window_may_hide(const LbWindow *window, uint32_t test)
{
    LB_EACH (const LbColumn, column, window->columns)
        if (!lb_cell_listed(column->cells[test]) && column->run->unnamed_tests)
            return true;
    return false;
}

const char *lb_column_reason(const LbWindow *window, const LbColumn *column, uint32_t test)
{
    if (lb_cell_without_program(column->cells[test]))
        return "no RUN line executes its program on this lane";
    return lb_store_text(window->history->store, column->details[test].reason);
}

char *lb_column_backend(const LbWindow *window, const LbColumn *column)
{
    g_autoptr(LbStrings) backends = lb_strings_new();
    g_auto(GStrv) names = lb_text_split(lb_convention(window->history->config, "backends"), ";, ");
    LB_EACH_STRING (name, names)
        if (lb_devices_have(column->devices, name) == LB_TRUE)
            lb_strings_add(backends, name);
    return backends->len ? lb_strings_join(backends, "+", 0) : g_strdup(column->lane->name);
}

char *lb_column_failed_device(const LbWindow *window, const LbColumn *column, uint32_t test)
{
    if (!lb_cell_failed(column->cells[test]) || column->devices->len == 1)
        return NULL;
    g_autofree char *output = lb_store_blob(window->history->store, column->details[test].log);
    return output ? lb_cause_device(output, window->history->config) : NULL;
}
