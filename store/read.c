#include "store/read.h"

#include "core/base/json.h"
#include "store/joins.h"
#include "store/results.h"
#include "store/rows.h"
#include "store/sql.h"

LbStrings *lb_store_branches(LbStore *store, const char *only)
{
    LbStrings *branches = lb_strings_new();
    g_autoptr(LbCursor) row = lb_query(
        store,
        "SELECT DISTINCT branch FROM build WHERE branch = coalesce(?, branch) ORDER BY branch",
        LB_VALUES(lb_str(only)));
    while (lb_next(store, row))
        lb_strings_add(branches, lb_column_text(row, 0));
    return branches;
}

GArray *lb_store_branch_starts(LbStore *store, const char *except)
{
    GArray *dates = g_array_new(false, false, sizeof(int64_t));
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT min(date) FROM build WHERE branch <> ? GROUP BY branch",
                 LB_VALUES(lb_str(except)));
    while (lb_next(store, row))
        g_array_append_vals(dates, &(int64_t){sqlite3_column_int64(row, 0)}, 1);
    return dates;
}

int64_t lb_store_latest_date(LbStore *store, int64_t limit)
{
    return lb_execute(store, "SELECT max(date) FROM build WHERE date <= ?",
                      LB_VALUES(lb_int(limit)));
}

static void free_build(void *data)
{
    LbBuild *build = data;
    g_free(build->branch);
    g_free(build->name);
    g_ptr_array_unref(build->runs);
    g_ptr_array_unref(build->pruned_runs);
    g_free(build);
}

static int64_t read_counts(const char *text, int64_t *counts)
{
    json_auto_t *json = text ? json_loads(text, 0, NULL) : NULL;
    return lb_counts_from_json(json, counts);
}

#define SELECT_RUNS                                                                                \
    "SELECT id, lane, declared_mode, selector, url, problem, mode, partial, outputs, counts, "     \
    "unnamed, executed, failed, hollow, ms, pruned, id IN (SELECT run FROM vector), "              \
    "id IN (SELECT run FROM checkpoint), signs FROM run "

static LbRun *read_run(LbStore *store, LbCursor *row, const LbBuild *build)
{
    LbRun *run = g_new0(LbRun, 1);
    run->id = sqlite3_column_int64(row, 0);
    run->lane = g_strdup(lb_column_text(row, 1));
    run->declared_mode = g_strdup(lb_column_text(row, 2));
    run->selector = g_strdup(lb_column_text(row, 3));
    run->url = g_strdup(lb_column_text(row, 4));
    run->problem = g_strdup(lb_column_text(row, 5));
    lb_mode_parse(lb_column_text(row, 6), &run->mode);
    run->partial = sqlite3_column_int(row, 7);
    run->outputs = sqlite3_column_int(row, 8);
    run->tests = read_counts(lb_column_text(row, 9), run->counts);
    run->unnamed_tests = read_counts(lb_column_text(row, 10), run->unnamed);
    run->executed = sqlite3_column_int64(row, 11);
    run->failed = sqlite3_column_int64(row, 12);
    run->hollow = sqlite3_column_int64(row, 13);
    run->ms = sqlite3_column_int64(row, 14);
    run->pruning = (LbPruning)CLAMP(sqlite3_column_int(row, 15), LB_WHOLE, LB_TRACE);
    run->has_cells = sqlite3_column_int(row, 16);
    run->has_checkpoint = sqlite3_column_int(row, 17);
    const char *signs_text = lb_column_text(row, 18);
    json_auto_t *signs = signs_text ? json_loads(signs_text, 0, NULL) : NULL;
    lb_signs_add(&run->signs, signs);
    run->without_program =
        lb_execute(store, "SELECT idle FROM reach WHERE run = ?", LB_VALUES(lb_int(run->id)));
    run->build = build;
    return run;
}

static void read_runs(LbStore *store, LbBuild *build)
{
    g_autoptr(LbCursor) row =
        lb_query(store, SELECT_RUNS "WHERE build = ? ORDER BY lane", LB_VALUES(lb_int(build->id)));
    while (lb_next(store, row)) {
        LbRun *run = read_run(store, row, build);
        g_ptr_array_add(run->pruning ? build->pruned_runs : build->runs, run);
    }
}

LbRun *lb_store_run(LbStore *store, int64_t id)
{
    g_autoptr(LbCursor) row = lb_query(store, SELECT_RUNS "WHERE id = ?", LB_VALUES(lb_int(id)));
    return lb_next(store, row) ? read_run(store, row, NULL) : NULL;
}

bool lb_store_has_lane(LbStore *store, const char *branch, const char *lane)
{
    return lb_execute(
        store,
        "SELECT 1 FROM build b JOIN run r ON r.build = b.id WHERE b.branch = ? AND r.lane = ?",
        LB_VALUES(lb_str(branch), lb_str(lane)));
}

/* On one date, rc9 comes before rc10. */
static int compare_builds(const void *a, const void *b)
{
    const LbBuild *left = *(LbBuild *const *)a, *right = *(LbBuild *const *)b;
    return left->date != right->date ? LB_ORDER(left->date, right->date)
                                     : strverscmp(left->name, right->name);
}

static LbBuild *new_build(const char *branch, const char *name, int64_t date)
{
    LbBuild *build = g_new0(LbBuild, 1);
    build->branch = g_strdup(branch);
    build->name = g_strdup(name);
    build->date = date;
    build->runs = g_ptr_array_new_with_free_func((GDestroyNotify)lb_run_free);
    build->pruned_runs = g_ptr_array_new_with_free_func((GDestroyNotify)lb_run_free);
    return build;
}

void lb_builds_append_empty(GPtrArray *builds, const char *name, int64_t date)
{
    const LbBuild *last = builds->pdata[builds->len - 1];
    LbBuild *build = new_build(last->branch, name, date);
    build->position = builds->len;
    g_ptr_array_add(builds, build);
}

GPtrArray *lb_store_builds(LbStore *store, const char *branch)
{
    GPtrArray *builds = g_ptr_array_new_with_free_func(free_build);
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT id, name, date, dated, pruned, stored FROM build WHERE branch = ?",
                 LB_VALUES(lb_str(branch)));
    while (lb_next(store, row)) {
        LbBuild *build = new_build(branch, lb_column_text(row, 1), sqlite3_column_int64(row, 2));
        build->id = sqlite3_column_int64(row, 0);
        build->dated = sqlite3_column_int(row, 3);
        build->pruned = sqlite3_column_int(row, 4);
        build->stored = sqlite3_column_int64(row, 5);
        read_runs(store, build);
        g_ptr_array_add(builds, build);
    }
    g_ptr_array_sort(builds, compare_builds);
    for (size_t i = 0; i < builds->len; i++)
        ((LbBuild *)builds->pdata[i])->position = i;
    return builds;
}

LbCell *lb_store_reported_cells(LbStore *store, const LbRun *run, size_t count)
{
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT cells FROM vector WHERE run = ?", LB_VALUES(lb_int(run->id)));
    size_t size = 0;
    LbCell *cells = lb_next(store, row) ? lb_column_unpack(store, row, 0, &size) : NULL;
    cells = g_realloc(cells, count + 1);
    if (size < count)
        memset(cells + size, 0, count - size);
    return cells;
}

/* Where a run has one row under two names, the worst status wins. */
LbCell *lb_store_cells(LbStore *store, const LbRun *run, size_t count)
{
    const LbJoins *joins = lb_joins_of(store);
    if (!joins)
        return lb_store_reported_cells(store, run, count);
    g_autofree LbCell *reported = lb_store_reported_cells(store, run, count);
    LbCell *cells = g_new0(LbCell, count + 1);
    for (uint32_t stored = 1; stored < count; stored++) {
        uint32_t row = lb_cell_listed(reported[stored]) ? lb_joins_row(joins, run, stored) : 0;
        if (row && (!lb_cell_listed(cells[row]) ||
                    lb_cell_status(reported[stored]) < lb_cell_status(cells[row])))
            cells[row] = reported[stored];
    }
    return cells;
}

static int compare_rows(const void *a, const void *b)
{
    const LbRow *left = a, *right = b;
    return left->test != right->test ? LB_ORDER(left->test, right->test)
                                     : LB_ORDER(left->status, right->status);
}

static void join_rows(const LbJoins *joins, const LbRun *run, GArray *rows)
{
    for (size_t i = 0; i < rows->len; i++)
        lb_row_at(rows, i)->test = lb_joins_row(joins, run, lb_row_at(rows, i)->test);
    g_array_sort(rows, compare_rows);
    guint kept = 0;
    for (size_t i = 0; i < rows->len; i++)
        if (lb_row_at(rows, i)->test != (kept ? lb_row_at(rows, kept - 1)->test : 0))
            *lb_row_at(rows, kept++) = *lb_row_at(rows, i);
    g_array_set_size(rows, kept);
}

GArray *lb_store_rows(LbStore *store, const LbRun *run)
{
    GArray *rows = lb_results_read(store, run->id);
    if (lb_joins_of(store))
        join_rows(lb_joins_of(store), run, rows);
    return rows;
}

/* Of the first name that the run has the row under, and that has any. */
static LbRow result_texts(LbStore *store, const LbRun *run, uint32_t test)
{
    const LbJoins *joins = lb_joins_of(store);
    LbRow found = {0};
    for (uint32_t stored = test; stored && !(found.reason | found.log | found.metrics);
         stored = joins && stored < joins->reported->len ? joins->next[stored] : 0)
        if (lb_joins_row(joins, run, stored))
            found = lb_result_texts(store, run->id, stored);
    return found;
}

uint32_t lb_store_reason(LbStore *store, const LbRun *run, uint32_t test)
{
    return result_texts(store, run, test).reason;
}

uint32_t lb_store_log(LbStore *store, const LbRun *run, uint32_t test)
{
    return result_texts(store, run, test).log;
}

uint32_t lb_store_metrics(LbStore *store, const LbRun *run, uint32_t test)
{
    return result_texts(store, run, test).metrics;
}

int64_t lb_store_duration(LbStore *store, const LbRun *run)
{
    if (!run->part)
        return run->ms;
    g_autoptr(GArray) rows = lb_store_rows(store, run);
    int64_t ms = 0;
    for (size_t i = 0; i < rows->len; i++)
        ms += MAX(lb_row_at(rows, i)->ms, 0);
    return ms;
}

static GArray *read_ids(LbStore *store, const char *sql, int64_t owner)
{
    GArray *ids = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(LbCursor) row = lb_query(store, sql, LB_VALUES(lb_int(owner)));
    while (lb_next(store, row))
        g_array_append_vals(ids, &(uint32_t){(uint32_t)sqlite3_column_int64(row, 0)}, 1);
    return ids;
}

GArray *lb_store_device_ids(LbStore *store, const LbRun *run)
{
    return read_ids(store, "SELECT description FROM device WHERE run = ? ORDER BY position",
                    run->id);
}

GPtrArray *lb_store_devices(LbStore *store, const LbRun *run)
{
    GPtrArray *devices = lb_devices_new();
    g_autoptr(GArray) ids = lb_store_device_ids(store, run);
    for (size_t i = 0; i < ids->len; i++) {
        json_auto_t *description = lb_store_json(store, g_array_index(ids, uint32_t, i));
        g_ptr_array_add(devices, lb_device_from_json(description));
    }
    return devices;
}

GPtrArray *lb_store_revisions(LbStore *store, const LbRun *run)
{
    GPtrArray *revisions = lb_revisions_new();
    g_autoptr(LbCursor) row =
        lb_query(store, "SELECT repository, sha FROM revision WHERE run = ? ORDER BY 1, 2",
                 LB_VALUES(lb_int(run->id)));
    while (lb_next(store, row))
        lb_revisions_add(revisions, lb_column_text(row, 0), lb_column_text(row, 1));
    return revisions;
}

static void free_source(void *data)
{
    LbStoredSource *source = data;
    g_free(source->name);
    g_free(source->digest);
    g_free(source->origin);
    json_decref(source->facts);
    g_array_unref(source->claims);
    g_free(source);
}

static int compare_sources(const void *a, const void *b)
{
    const LbStoredSource *left = *(LbStoredSource *const *)a, *right = *(LbStoredSource *const *)b;
    if (left->attempt != right->attempt)
        return LB_ORDER(left->attempt, right->attempt);
    if (left->format != right->format)
        return LB_ORDER(right->format, left->format);
    return strcmp(left->digest, right->digest);
}

static void label_sources(const GPtrArray *sources)
{
    g_autoptr(GHashTable) origins = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    LB_EACH (const LbStoredSource, source, sources) {
        void *origin;
        if (g_hash_table_lookup_extended(origins, source->name, NULL, &origin) &&
            !lb_same(origin, source->origin))
            g_hash_table_add(shared, source->name);
        g_hash_table_insert(origins, source->name, source->origin);
    }
    LB_EACH (LbStoredSource, source, sources)
        source->label = source->origin && g_hash_table_contains(shared, source->name)
                            ? source->origin
                            : source->name;
}

GPtrArray *lb_store_sources(LbStore *store, int64_t run)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func(free_source);
    size_t test_count = lb_store_test_names(store)->len;
    g_autoptr(LbCursor) row = lb_query(store,
                                       "SELECT id, attempt, name, digest, format, facts, claims, "
                                       "claims_version, origin FROM source WHERE run = ?",
                                       LB_VALUES(lb_int(run)));
    while (lb_next(store, row)) {
        LbStoredSource *source = g_new0(LbStoredSource, 1);
        source->id = sqlite3_column_int64(row, 0);
        source->attempt = sqlite3_column_int(row, 1);
        source->name = g_strdup(lb_column_text(row, 2));
        source->digest = g_strdup(lb_column_text(row, 3));
        source->origin = g_strdup(lb_column_text(row, 8));
        source->format = lb_format_parse(lb_column_text(row, 4));
        source->facts = lb_store_json(store, (uint32_t)sqlite3_column_int64(row, 5));
        source->claims = lb_rows_new();
        size_t size = 0;
        g_autofree uint8_t *bytes = lb_column_unpack(store, row, 6, &size);
        if (bytes && (sqlite3_column_int(row, 7) != LB_ROWS_VERSION ||
                      !lb_rows_decode(bytes, size, test_count, source->claims)))
            lb_store_remember_failure(store,
                                      "the database is damaged: a file's results do not decode");
        g_ptr_array_add(sources, source);
    }
    g_ptr_array_sort(sources, compare_sources);
    label_sources(sources);
    return sources;
}
