#include "ingest/import_pruned.h"

#include "core/base/json.h"
#include "ingest/import_pruned_check.h"
#include "ingest/import_row.h"
#include "store/checkpoint.h"
#include "store/restore.h"

/* Rows that a "pruned" row announces. A later prune may drop a run's statuses or its checkpoint, so
 * each is numbered by itself, and exports of different days can be read together. */
typedef struct {
    int64_t count; /* negative unless announced */
    GHashTable *by_number;
} Parts;

typedef struct {
    LbArrival *arrival;
    char *path;
    json_t *summary; /* the detail of its "pruned" row, or NULL until that comes */
    Parts kept, checkpoint;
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
    g_hash_table_unref(run->kept.by_number);
    g_hash_table_unref(run->checkpoint.by_number);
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

static Parts new_parts(void)
{
    return (Parts){-1, g_hash_table_new_full(NULL, NULL, NULL, free_json)};
}

static Run *run_of(LbPrunedRows *rows, const json_t *row, const char *path)
{
    g_autofree char *key = lb_row_place(row);
    Run *run = g_hash_table_lookup(rows->runs, key);
    if (!run) {
        run = g_new(Run, 1);
        *run = (Run){lb_row_arrival(row), g_strdup(path), NULL, new_parts(), new_parts()};
        g_hash_table_insert(rows->runs, g_steal_pointer(&key), run);
    }
    return run;
}

static void announce(Parts *parts, const json_t *count)
{
    if (count)
        parts->count = MAX(parts->count, json_integer_value(count));
}

static void take_summary(Run *run, json_t *detail)
{
    announce(&run->kept, json_object_get(detail, "kept"));
    announce(&run->checkpoint, json_object_get(detail, "checkpoint"));
    if (run->summary)
        return;
    run->summary = json_incref(detail);
    lb_row_read_declared(run->arrival, detail);
}

static void take_part(Parts *parts, json_t *row)
{
    g_hash_table_insert(parts->by_number, GSIZE_TO_POINTER(lb_json_int(row, "count")),
                        json_incref(row));
}

bool lb_pruned_rows_add(LbPrunedRows *rows, json_t *row, const char *path, GError **error)
{
    const char *kind = lb_row_text(row, "kind");
    json_auto_t *detail = detail_of(row);
    if (!lb_pruned_row_check(row, detail, error))
        return false;
    if (lb_same(kind, "memory"))
        json_array_append(rows->memories, row);
    else if (lb_same(kind, "pruned"))
        take_summary(run_of(rows, row, path), detail);
    else if (lb_same(kind, "kept"))
        take_part(&run_of(rows, row, path)->kept, row);
    else if (lb_same(kind, "record") || lb_same(kind, "move"))
        take_part(&run_of(rows, row, path)->checkpoint, row);
    return true;
}

bool lb_pruned_rows_are_empty(const LbPrunedRows *rows)
{
    return !g_hash_table_size(rows->runs) && !json_array_size(rows->memories);
}

static const json_t *part_of(const Parts *parts, int64_t number)
{
    return g_hash_table_lookup(parts->by_number, GSIZE_TO_POINTER(number));
}

static bool all_came(const Parts *parts)
{
    for (int64_t number = 0; number < parts->count; number++)
        if (!part_of(parts, number))
            return false;
    return g_hash_table_size(parts->by_number) == MAX(parts->count, 0);
}

void lb_pruned_rows_check(LbPrunedRows *rows, LbNotifier *notifier)
{
    g_autoptr(GPtrArray) keys = lb_sorted_keys(rows->runs);
    LB_EACH (const char, key, keys) {
        const Run *run = g_hash_table_lookup(rows->runs, key);
        if (run->summary && all_came(&run->kept) && all_came(&run->checkpoint))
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

static LbReach reach_of(const json_t *object, const char *key)
{
    return *lb_row_text(object, key) ? g_quark_from_string(lb_row_text(object, key)) : 0;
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
    lb_signs_add(&totals.signs, json_object_get(run->summary, "signs"));
    g_autoptr(GPtrArray) devices = lb_devices_new();
    LB_EACH_JSON (description, json_object_get(run->summary, "devices"))
        g_ptr_array_add(devices, lb_device_from_json(description));
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(LbKeptResult));
    for (int64_t number = 0; number < run->kept.count; number++) {
        const json_t *row = part_of(&run->kept, number);
        LbKeptResult result = {keep_line(strings, row, "test"), keep_line(strings, row, "reason"),
                               cell_of(row), reach_of(row, "detail")};
        g_array_append_val(kept, result);
    }
    lb_store_restore_run(store, run->arrival, &totals, devices, run->kept.count >= 0 ? kept : NULL);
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
    const json_t *drop = json_object_get(detail, "drop");
    return (LbRecord){.proved = when_of(calendar, detail, "proved"),
                      .executed = when_of(calendar, detail, "executed"),
                      .good = when_of(calendar, detail, "good"),
                      .first_bad = when_of(calendar, detail, "first_bad"),
                      .lost = when_of(calendar, detail, "lost"),
                      .flips = (uint32_t)lb_json_int(detail, "flips"),
                      .retries = (uint32_t)lb_json_int(detail, "retries"),
                      .reach = reach_of(detail, "reach"),
                      .drop = {reach_of(drop, "devices"),
                               when_of(calendar, drop, "proved"),
                               when_of(calendar, drop, "since"),
                               {(uint8_t)lb_json_int(drop, "was")}},
                      .proof = {(uint8_t)lb_json_int(detail, "proof")},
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
    for (int64_t number = 0; number < run->checkpoint.count; number++) {
        const json_t *row = part_of(&run->checkpoint, number);
        json_auto_t *detail = detail_of(row);
        uint32_t test = test_of(store, row, "test");
        if (lb_same(lb_row_text(row, "kind"), "record")) {
            g_array_set_size(checkpoint->records, MAX(checkpoint->records->len, test + 1));
            g_array_index(checkpoint->records, LbRecord, test) = read_record(calendar, detail);
        } else {
            LbMove move = {test_of(store, detail, "from"), test,
                           when_of(calendar, detail, "build")};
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
        if (run->checkpoint.count >= 0)
            put_checkpoint(run, store);
    }
}
