#include "audit/answers/marks.h"

#include "core/model/run_devices.h"

static void free_mark(void *mark)
{
    g_free(((LbMark *)mark)->text);
    g_free(mark);
}

GPtrArray *lb_marks_new(void)
{
    return g_ptr_array_new_with_free_func(free_mark);
}

/* What a chart marks a change of. */
static const struct {
    const char *noun;
    char *(*describe)(const GPtrArray *devices);
} marked[] = {{"device", lb_devices_names}, {"driver", lb_devices_drivers}};

static char **describe_machine(LbStore *store, const LbRun *run, GHashTable *by_devices)
{
    g_autoptr(GArray) ids = lb_store_device_ids(store, run);
    g_autofree char *key = g_base64_encode((const guchar *)ids->data, ids->len * sizeof(uint32_t));
    if (!g_hash_table_contains(by_devices, key)) {
        g_autoptr(GPtrArray) devices = lb_store_devices(store, run);
        char **texts = g_new0(char *, G_N_ELEMENTS(marked) + 1);
        for (size_t i = 0; i < G_N_ELEMENTS(marked); i++)
            texts[i] = marked[i].describe(devices);
        g_hash_table_insert(by_devices, g_strdup(key), texts);
    }
    return g_hash_table_lookup(by_devices, key);
}

void lb_marks_add(GPtrArray *marks, const LbHistory *history, const LbLane *lane, size_t first)
{
    g_autoptr(GHashTable) by_devices = lb_table_new((GDestroyNotify)g_strfreev);
    const char *before[G_N_ELEMENTS(marked)] = {0};
    LB_EACH (const LbEntry, entry, lane->entries) {
        if (entry->run->build->position < first)
            continue;
        char **now = describe_machine(history->store, entry->run, by_devices);
        g_autoptr(LbStrings) changes = lb_strings_new();
        for (size_t i = 0; i < G_N_ELEMENTS(marked); i++) {
            if (*now[i] && before[i] && !lb_same(before[i], now[i]))
                lb_strings_printf(changes, "%s %s → %s", marked[i].noun, before[i], now[i]);
            before[i] = *now[i] ? now[i] : before[i];
        }
        if (!changes->len || entry->run->pruning)
            continue;
        g_autofree char *text = lb_strings_join(changes, "; ", 0);
        LbMark mark = {entry->run->build->date, g_strdup_printf("%s: %s", lane->name, text)};
        g_ptr_array_add(marks, g_memdup2(&mark, sizeof mark));
    }
}
