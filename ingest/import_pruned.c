#include "ingest/import_pruned.h"

#include "core/base/json.h"
#include "ingest/import_row.h"
#include "store/checkpoint.h"
#include "store/restore.h"

typedef struct {
    LbArrival *arrival;
    char *path;
    json_t *summary;   /* the detail of its "pruned" row, or NULL until that comes */
    int64_t count;     /* how many other rows that row announces */
    GHashTable *parts; /* those rows, by their number */
} Run;

struct LbPrunedRows {
    GHashTable *runs;
    json_t *memories; /* rows of format version 1 */
};

static void free_json(void *json)
{
    json_decref(json);
}

static void free_run(void *data)
{
    Run *run = data;
    lb_arrival_free(run->arrival);
    g_free(run->path);
    json_decref(run->summary);
    g_hash_table_unref(run->parts);
    g_free(run);
}

LbPrunedRows *lb_pruned_rows_new(void)
{
    LbPrunedRows *rows = g_new(LbPrunedRows, 1);
    *rows = (LbPrunedRows){lb_table_new(free_run), json_array()};
    return rows;
}

void lb_pruned_rows_free(LbPrunedRows *rows)
{
    g_hash_table_unref(rows->runs);
    json_decref(rows->memories);
    g_free(rows);
}

static json_t *detail_of(const json_t *row)
{
    return json_loads(lb_row_text(row, "detail"), 0, NULL);
}

void lb_pruned_rows_add(LbPrunedRows *rows, json_t *row, const char *path)
{
    const char *kind = lb_row_text(row, "kind");
    if (lb_same(kind, "memory"))
        json_array_append(rows->memories, row);
    if (!g_strv_contains((const char *const[]){"pruned", "kept", "record", "move", NULL}, kind))
        return;
    g_autofree char *key = lb_row_place(row);
    Run *run = g_hash_table_lookup(rows->runs, key);
    if (!run) {
        run = g_new(Run, 1);
        *run = (Run){lb_row_arrival(row), g_strdup(path), NULL, 0,
                     g_hash_table_new_full(NULL, NULL, NULL, free_json)};
        g_hash_table_insert(rows->runs, g_steal_pointer(&key), run);
    }
    if (!lb_same(kind, "pruned")) {
        g_hash_table_insert(run->parts, GSIZE_TO_POINTER(lb_json_int(row, "count")),
                            json_incref(row));
    } else if (!run->summary) {
        run->summary = detail_of(row);
        run->count = lb_json_int(row, "count");
        lb_row_read_declared(run->arrival, run->summary);
    }
}

bool lb_pruned_rows_are_empty(const LbPrunedRows *rows)
{
    return !g_hash_table_size(rows->runs) && !json_array_size(rows->memories);
}

static const json_t *part_of(const Run *run, int64_t number)
{
    return g_hash_table_lookup(run->parts, GSIZE_TO_POINTER(number));
}

void lb_pruned_rows_check(LbPrunedRows *rows, LbNotifier *notifier)
{
    g_autoptr(GPtrArray) keys = lb_sorted_keys(rows->runs);
    LB_EACH (const char, key, keys) {
        const Run *run = g_hash_table_lookup(rows->runs, key);
        bool whole = run->summary && run->count == g_hash_table_size(run->parts);
        for (int64_t number = 0; whole && number < run->count; number++)
            whole = *lb_row_text(part_of(run, number), "test");
        if (whole)
            continue;
        lb_notify(notifier, LB_NOTICE_ERROR,
                  "%s: rows of lane '%s' in the pruned build '%s' are missing, so that run was not "
                  "stored",
                  run->path, run->arrival->lane, run->arrival->build);
        g_hash_table_remove(rows->runs, key);
    }
}

static LbCell cell_of(const json_t *row)
{
    LbStatus status = lb_status_parse(lb_row_text(row, "status"));
    return lb_cell_of(status, lb_status_passed(status) && lb_json_int(row, "hollow"));
}

static const char *keep_line(GStringChunk *strings, const json_t *row, const char *key)
{
    g_autofree char *line = lb_row_line(row, key);
    return line ? g_string_chunk_insert_const(strings, line) : NULL;
}

static int64_t total_of(const Run *run, const char *key)
{
    return CLAMP(lb_json_int(run->summary, key), 0, (int64_t)1 << 48);
}

static void put_run(const Run *run, LbStore *store)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    LbRun totals = {.pruning = lb_json_flag(run->summary, "trace") ? LB_TRACE : LB_PRUNED,
                    .problem = (char *)keep_line(strings, run->summary, "problem"),
                    .outputs = lb_json_flag(run->summary, "outputs"),
                    .executed = total_of(run, "executed"),
                    .failed = total_of(run, "failed"),
                    .hollow = total_of(run, "hollow"),
                    .ms = total_of(run, "ms")};
    lb_mode_parse(lb_json_text(run->summary, "ran_as"), &totals.mode);
    totals.tests = lb_counts_from_json(json_object_get(run->summary, "counts"), totals.counts);
    lb_counts_from_json(json_object_get(run->summary, "unnamed"), totals.unnamed);
    g_autoptr(GPtrArray) devices = lb_devices_new();
    LB_EACH_JSON (description, json_object_get(run->summary, "devices"))
        g_ptr_array_add(devices, lb_device_from_json(description));
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(LbKeptResult));
    for (int64_t number = 0; number < run->count; number++) {
        const json_t *row = part_of(run, number);
        LbKeptResult result = {keep_line(strings, row, "test"), keep_line(strings, row, "reason"),
                               cell_of(row)};
        if (lb_same(lb_row_text(row, "kind"), "kept"))
            g_array_append_val(kept, result);
    }
    lb_store_restore_run(store, run->arrival, &totals, devices,
                         lb_json_flag(run->summary, "kept") ? kept : NULL);
}

typedef struct {
    GHashTable *by_name;
    LbWhen own; /* stands in for a build that was left out of the export */
} Calendar;

static LbWhen when_of(Calendar calendar, const json_t *detail, const char *key)
{
    if (!*lb_row_text(detail, key))
        return 0;
    LbWhen when = GPOINTER_TO_UINT(g_hash_table_lookup(calendar.by_name, lb_row_text(detail, key)));
    return when ? when : calendar.own;
}

static LbRecord read_record(Calendar calendar, const json_t *detail)
{
    LbWhen proved = when_of(calendar, detail, "proved");
    return (LbRecord){.proved = proved,
                      .executed = when_of(calendar, detail, "executed"),
                      .good = when_of(calendar, detail, "good"),
                      .first_bad = when_of(calendar, detail, "first_bad"),
                      .lost = proved ? when_of(calendar, detail, "lost") : 0,
                      .flips = (uint32_t)lb_json_int(detail, "flips"),
                      .retries = (uint32_t)lb_json_int(detail, "retries"),
                      .proof = {proved ? (uint8_t)lb_json_int(detail, "proof") : 0},
                      .instead = {(uint8_t)lb_json_int(detail, "instead")},
                      .watched = lb_json_flag(detail, "watched"),
                      .closed = lb_json_flag(detail, "closed")};
}

static uint32_t test_of(LbStore *store, const json_t *object, const char *key)
{
    g_autofree char *name = lb_row_line(object, key);
    return name ? lb_store_restore_name(store, name) : 0;
}

static void read_checkpoint(const Run *run, LbStore *store, Calendar calendar,
                            LbCheckpoint *checkpoint)
{
    for (int64_t number = 0; number < run->count; number++) {
        const json_t *row = part_of(run, number);
        json_auto_t *detail = detail_of(row);
        uint32_t test = test_of(store, row, "test");
        if (lb_same(lb_row_text(row, "kind"), "record")) {
            g_array_set_size(checkpoint->records, MAX(checkpoint->records->len, test + 1));
            g_array_index(checkpoint->records, LbRecord, test) = read_record(calendar, detail);
        } else if (lb_same(lb_row_text(row, "kind"), "move")) {
            LbMove move = {test_of(store, detail, "from"), test,
                           when_of(calendar, detail, "build")};
            if (move.from && move.when)
                g_array_append_val(checkpoint->moves, move);
        }
    }
}

static const LbRun *find_run(const GPtrArray *runs, const char *lane)
{
    LB_EACH (const LbRun, run, runs)
        if (lb_same(run->lane, lane))
            return run;
    return NULL;
}

static void put_checkpoint(const Run *run, LbStore *store)
{
    g_autoptr(GPtrArray) builds = lb_store_builds(store, run->arrival->branch);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (const LbBuild, build, builds)
        g_hash_table_insert(by_name, build->name, GUINT_TO_POINTER(lb_when(build)));
    Calendar calendar = {by_name,
                         GPOINTER_TO_UINT(g_hash_table_lookup(by_name, run->arrival->build))};
    const LbBuild *build = lb_build_at(builds, calendar.own);
    const LbRun *stored = build ? find_run(build->pruned_runs, run->arrival->lane) : NULL;
    if (build && !stored)
        stored = find_run(build->runs, run->arrival->lane);
    if (!stored)
        return;
    g_autoptr(LbCheckpoint) checkpoint = lb_checkpoint_new();
    read_checkpoint(run, store, calendar, checkpoint);
    lb_store_put_checkpoint(store, builds, stored, checkpoint);
}

static void put_memories(const json_t *rows, LbStore *store)
{
    g_autoptr(GArray) memories = g_array_new(false, false, sizeof(LbMemory));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    LB_EACH_JSON (row, rows) {
        LbMemory memory = {lb_row_text(row, "branch"),
                           lb_row_text(row, "build"),
                           lb_row_text(row, "lane"),
                           keep_line(strings, row, "test"),
                           lb_row_text(row, "detail"),
                           CLAMP(lb_json_int(row, "time"), 0, G_MAXUINT32),
                           cell_of(row)};
        if (memory.test)
            g_array_append_val(memories, memory);
    }
    lb_store_restore_memories(store, memories);
}

void lb_pruned_rows_put(const LbPrunedRows *rows, LbStore *store)
{
    put_memories(rows->memories, store);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(rows->runs);
    LB_EACH (const char, key, keys) {
        const Run *run = g_hash_table_lookup(rows->runs, key);
        if (*run->arrival->lane)
            put_run(run, store);
        else
            lb_store_restore_build(store, run->arrival);
    }
    /* Checkpoints name builds, so they come after all of those. */
    LB_EACH (const char, key, keys) {
        const Run *run = g_hash_table_lookup(rows->runs, key);
        if (lb_json_flag(run->summary, "checkpoint"))
            put_checkpoint(run, store);
    }
}
