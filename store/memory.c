#include "store/memory.h"

#include "core/base/json.h"
#include "store/intern.h"

GArray *lb_store_memories(LbStore *store, const char *branch)
{
    GArray *memories = g_array_new(false, false, sizeof(LbMemory));
    lb_intern_load_tests(store);
    g_autoptr(LbCursor) row =
        lb_query(store,
                 "SELECT m.lane, t.name, m.build, m.devices, m.clean, m.date, m.cell FROM memory m "
                 "JOIN test t ON t.id = m.test WHERE m.branch = ? ORDER BY m.date, m.lane, t.name, "
                 "m.clean DESC",
                 LB_VALUES(lb_str(branch)));
    while (lb_next(store, row)) {
        LbMemory memory = {
            .lane = g_string_chunk_insert_const(store->strings, lb_column_text(row, 0)),
            .test = g_string_chunk_insert_const(store->strings, lb_column_text(row, 1)),
            .build = g_string_chunk_insert_const(store->strings, lb_column_text(row, 2)),
            .devices = lb_store_text(store, (uint32_t)sqlite3_column_int64(row, 3)),
            .clean = sqlite3_column_int(row, 4),
            .date = sqlite3_column_int64(row, 5),
            .cell = (LbCell)sqlite3_column_int(row, 6),
        };
        g_array_append_val(memories, memory);
    }
    return memories;
}

void lb_store_put_memory(LbStore *store, const char *branch, const LbMemory *memory)
{
    lb_execute(store,
               "INSERT INTO memory VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) "
               "ON CONFLICT (branch, lane, test, clean) DO UPDATE "
               "SET build = ?5, date = ?6, cell = ?7, devices = ?8 WHERE (date, build) < (?6, ?5)",
               LB_VALUES(lb_str(branch), lb_str(memory->lane),
                         lb_int(lb_intern_test(store, memory->test, 0)), lb_int(memory->clean),
                         lb_str(memory->build), lb_int(memory->date), lb_int(memory->cell),
                         lb_int(lb_intern_text(store, memory->devices))));
}

/* `settled` has a bit for each of a test's two memories that a later run has given already. */
static void memorize_run(LbStore *store, const LbRun *run, uint8_t *settled)
{
    const GPtrArray *names = lb_store_test_names(store);
    g_autofree LbCell *cells = lb_store_cells(store, run, names->len);
    g_autoptr(GPtrArray) devices = lb_store_devices(store, run);
    json_auto_t *descriptions = json_array();
    LB_EACH (const LbDevice, device, devices)
        json_array_append_new(descriptions, lb_device_to_json(device));
    g_autofree char *text = lb_json_dump(descriptions);
    for (uint32_t test = 1; test < names->len; test++) {
        LbCell cell = cells[test];
        bool executed = lb_run_executed(run, cell);
        const bool worth[] = {executed || lb_status_failed(lb_cell_status(cell)),
                              executed && lb_status_passed(cell)};
        for (int clean = 0; clean < 2; clean++) {
            if (!worth[clean] || settled[test] & 1 << clean)
                continue;
            settled[test] |= (uint8_t)(1 << clean);
            lb_store_put_memory(store, run->build->branch,
                                &(LbMemory){run->lane, names->pdata[test], run->build->name, text,
                                            clean, run->build->date, cell});
        }
    }
}

void lb_store_memorize(LbStore *store, const GPtrArray *runs)
{
    g_autoptr(GHashTable) settled = lb_table_new(g_free);
    for (size_t i = runs->len; i-- > 0;) {
        const LbRun *run = runs->pdata[i];
        if (!g_hash_table_contains(settled, run->lane))
            g_hash_table_insert(settled, g_strdup(run->lane),
                                g_malloc0(lb_store_test_names(store)->len));
        memorize_run(store, run, g_hash_table_lookup(settled, run->lane));
    }
}
