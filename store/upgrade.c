#include "store/upgrade.h"

#include "core/base/asset.h"
#include "store/restore.h"

static const char *keep_text(GStringChunk *strings, LbCursor *row, int column)
{
    return g_string_chunk_insert_const(strings, lb_column_text(row, column));
}

static void turn_memories_into_traces(LbStore *store)
{
    g_autoptr(GArray) memories = g_array_new(false, false, sizeof(LbMemory));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(65536);
    g_autoptr(LbCursor) row =
        lb_query(store,
                 "SELECT m.branch, m.build, m.lane, t.name, x.body, m.date, m.cell FROM memory m "
                 "JOIN test t ON t.id = m.test JOIN text x ON x.id = m.devices",
                 NULL);
    while (lb_next(store, row)) {
        LbMemory memory = {.branch = keep_text(strings, row, 0),
                           .build = keep_text(strings, row, 1),
                           .lane = keep_text(strings, row, 2),
                           .test = keep_text(strings, row, 3),
                           .devices = keep_text(strings, row, 4),
                           .date = sqlite3_column_int64(row, 5),
                           .cell = {(uint8_t)sqlite3_column_int(row, 6)}};
        g_array_append_val(memories, memory);
    }
    lb_store_restore_memories(store, memories);
    lb_execute_script(store, "DROP TABLE memory");
}

/* Step N takes a database from format version N to N + 1. Released scripts never change. */
static const struct {
    const char *script;
    /* Runs once every script has, so that it can use today's writers. */
    void (*convert)(LbStore *store);
} steps[] = {
    {"schema.sql", NULL},
    {"v2.sql", turn_memories_into_traces},
};

int64_t lb_format_version(void)
{
    return G_N_ELEMENTS(steps);
}

void lb_upgrade(LbStore *store, int64_t version)
{
    for (int64_t step = version; step < lb_format_version(); step++)
        lb_execute_script(store, lb_asset(steps[step].script));
    for (int64_t step = version; step < lb_format_version(); step++)
        if (steps[step].convert)
            steps[step].convert(store);
    g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             LB_APPLICATION_ID, (int)lb_format_version());
    lb_execute_script(store, stamp);
}
