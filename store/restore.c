#include "store/restore.h"

#include "core/base/json.h"
#include "store/reaches.h"
#include "store/results.h"
#include "store/run_rows.h"
#include "store/sql.h"

void lb_store_restore_build(LbStore *store, const LbArrival *build)
{
    lb_execute(store,
               "UPDATE build SET pruned = NOT EXISTS (SELECT 1 FROM run WHERE build = ?1 AND NOT "
               "run.pruned) WHERE id = ?1",
               LB_VALUES(lb_int(lb_write_build(store, build, false))));
}

uint32_t lb_store_restore_name(LbStore *store, const char *name)
{
    return lb_intern_test(store, name, 0);
}

static void restore_results(LbStore *store, int64_t run, const GArray *results)
{
    g_autoptr(GArray) cells = g_array_new(false, true, sizeof(LbCell));
    g_array_set_size(cells, 1);
    lb_results_release(store, run);
    g_autoptr(LbReaches) reaches = lb_reaches_new();
    for (size_t i = 0; i < results->len; i++) {
        const LbKeptResult *result = &g_array_index(results, LbKeptResult, i);
        uint32_t test = lb_store_restore_name(store, result->test);
        g_array_set_size(cells, MAX(cells->len, test + 1));
        g_array_index(cells, LbCell, test) = result->cell;
        lb_reaches_set(reaches, test, result->reach);
        if (result->reason)
            lb_execute(store, "REPLACE INTO result (run, test, status, reason) VALUES (?, ?, ?, ?)",
                       LB_VALUES(lb_int(run), lb_int(test), lb_int(lb_cell_status(result->cell)),
                                 lb_int(lb_intern_text(store, result->reason))));
    }
    lb_write_cells(store, run, &g_array_index(cells, LbCell, 0), cells->len);
    if (reaches->places->len)
        lb_store_put_reaches(store, run, reaches, &g_array_index(cells, LbCell, 0));
}

void lb_store_restore_run(LbStore *store, const LbArrival *arrival, const LbRun *totals,
                          const GPtrArray *devices, const GArray *results)
{
    int64_t run = lb_find_run(store, arrival);
    if (run && lb_execute(store, "SELECT pruned FROM run WHERE id = ?", LB_VALUES(lb_int(run))) <
                   totals->pruning)
        return;
    run = lb_write_run(store, arrival, LB_REPLACE_NOTHING);
    lb_execute(store, "UPDATE run SET pruned = ? WHERE id = ?",
               LB_VALUES(lb_int(totals->pruning), lb_int(run)));
    lb_write_totals(store, run, totals);
    lb_write_devices(store, run, devices);
    if (results)
        restore_results(store, run, results);
    lb_store_restore_build(store, arrival);
}

static int compare_runs(const void *a, const void *b)
{
    const LbMemory *left = a, *right = b;
    int order = strcmp(left->branch, right->branch);
    order = order ? order : strcmp(left->build, right->build);
    return order ? order : strcmp(left->lane, right->lane);
}

static void restore_trace(LbStore *store, const LbMemory *memory, const GArray *results)
{
    LbArrival *arrival = lb_arrival_new(memory->branch, memory->build, memory->lane);
    arrival->date = memory->date;
    arrival->partial = true;
    g_autoptr(GPtrArray) devices = lb_devices_new();
    json_auto_t *descriptions = json_loads(memory->devices, 0, NULL);
    LB_EACH_JSON (description, descriptions)
        g_ptr_array_add(devices, lb_device_from_json(description));
    lb_store_restore_run(store, arrival, &(LbRun){.pruning = LB_TRACE}, devices, results);
    lb_arrival_free(arrival);
}

void lb_store_restore_memories(LbStore *store, GArray *memories)
{
    g_array_sort(memories, compare_runs);
    g_autoptr(GArray) results = g_array_new(false, false, sizeof(LbKeptResult));
    for (size_t i = 0; i < memories->len; i++) {
        const LbMemory *memory = &g_array_index(memories, LbMemory, i);
        g_array_append_vals(results, &(LbKeptResult){memory->test, NULL, memory->cell, 0}, 1);
        if (i + 1 < memories->len && compare_runs(memory, memory + 1) == 0)
            continue;
        restore_trace(store, memory, results);
        g_array_set_size(results, 0);
    }
}
