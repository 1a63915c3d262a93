#include "ingest/import.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/seal.h"
#include "core/model/tree_json.h"
#include "ingest/import_pruned.h"
#include "ingest/import_row.h"
#include "ingest/io/bounds.h"
#include "store/trees.h"

enum { EXPORT_VERSION = 2 };

typedef struct {
    LbArrival *arrival;
    char *path;
    GHashTable *files;    /* "attempt digest" to LbSource, which the arrival owns */
    json_t *claim_counts; /* by the same key, from the file rows */
    int64_t file_count;   /* from the run row; negative until it comes */
} Run;

typedef struct {
    LbArrival *build;
    LbTree *tree;
} Tree;

struct LbImport {
    GMutex lock;
    GHashTable *runs;
    LbPrunedRows *pruned;
    GPtrArray *trees;
    json_t *paths, *errors;
};

static void free_run(void *data)
{
    Run *run = data;
    g_clear_pointer(&run->arrival, lb_arrival_free);
    g_hash_table_unref(run->files);
    json_decref(run->claim_counts);
    g_free(run->path);
    g_free(run);
}

static void free_tree(void *data)
{
    Tree *tree = data;
    lb_arrival_free(tree->build);
    lb_tree_free(tree->tree);
    g_free(tree);
}

LbImport *lb_import_new(void)
{
    LbImport *import = g_new0(LbImport, 1);
    g_mutex_init(&import->lock);
    import->runs = lb_table_new(free_run);
    import->trees = g_ptr_array_new_with_free_func(free_tree);
    import->pruned = lb_pruned_rows_new();
    import->paths = json_object();
    import->errors = json_array();
    return import;
}

void lb_import_free(LbImport *import)
{
    g_mutex_clear(&import->lock);
    g_hash_table_unref(import->runs);
    g_ptr_array_unref(import->trees);
    lb_pruned_rows_free(import->pruned);
    json_decref(import->paths);
    json_decref(import->errors);
    g_free(import);
}

bool lb_import_recognises(const char *head)
{
    static GRegex *opening;
    return g_regex_match(lb_regex(&opening, "^\\s*\\{[^\\n]*\"litboard\" ?: ?\\d"), head, 0, NULL);
}

static Run *run_of(LbImport *import, const json_t *row, const char *path)
{
    g_autofree char *key = lb_row_place(row);
    Run *run = g_hash_table_lookup(import->runs, key);
    if (!run) {
        run = g_new0(Run, 1);
        *run = (Run){lb_row_arrival(row), g_strdup(path), lb_table_new(NULL), json_object(), -1};
        g_hash_table_insert(import->runs, g_steal_pointer(&key), run);
    }
    return run;
}

static void read_run_row(Run *run, const json_t *row, const json_t *detail)
{
    run->file_count = MAX(run->file_count, lb_json_int(row, "count"));
    lb_row_read_declared(run->arrival, detail);
}

static bool read_claim(LbSource *source, const json_t *row, GError **error)
{
    LbStatus status = lb_status_parse(lb_row_text(row, "status"));
    if (!status || !*lb_row_text(row, "test"))
        return lb_fail(error, "a result has no test or no known status");
    g_autofree char *name = lb_text_line(lb_row_text(row, "test"));
    g_autofree char *reason = lb_text_line(lb_row_text(row, "reason"));
    g_autoptr(GString) output = g_string_new(NULL);
    lb_text_append_visible(output, lb_row_text(row, "output"), strlen(lb_row_text(row, "output")),
                           "\\");
    lb_source_add(source, (LbClaim){.name = name,
                                    .reason = reason,
                                    .metrics = lb_row_text(row, "detail"),
                                    .log = output->len ? lb_log_new(output->str) : NULL,
                                    .ms = (int32_t)CLAMP(lb_json_int(row, "ms"), -1, INT32_MAX),
                                    .status = status,
                                    .position = (uint32_t)lb_json_int(row, "count")});
    return true;
}

/* The rows of one file: its own, and its claims, each of which has its position in `count`. */
static bool read_file_row(Run *run, const json_t *row, json_t *detail, GError **error)
{
    int attempt = (int)CLAMP(lb_json_int(row, "attempt"), 1, INT32_MAX);
    g_autofree char *key = g_strdup_printf("%d %s", attempt, lb_row_text(row, "file"));
    LbSource *source = g_hash_table_lookup(run->files, key);
    if (!source) {
        source = lb_source_new(run->path);
        source->attempt = attempt;
        g_strlcpy(source->digest, lb_row_text(row, "file"), sizeof source->digest);
        g_ptr_array_add(run->arrival->sources, source);
        g_hash_table_insert(run->files, g_strdup(key), source);
    }
    if (!lb_same(lb_row_text(row, "kind"), "file"))
        return read_claim(source, row, error);
    g_free(source->name);
    source->name = lb_text_line(lb_row_text(detail, "name"));
    g_free(source->origin);
    source->origin = lb_row_line(detail, "origin");
    source->format = lb_format_parse(lb_row_text(detail, "format"));
    json_object_update(source->facts, json_object_get(detail, "facts"));
    lb_json_set_int(run->claim_counts, key, lb_json_int(row, "count"));
    return true;
}

static void add_tree(LbImport *import, const json_t *row, json_t *detail)
{
    Tree *tree = g_new(Tree, 1);
    *tree = (Tree){lb_row_arrival(row), lb_tree_from_json(detail)};
    g_ptr_array_add(import->trees, tree);
}

static bool read_row(LbImport *import, const GString *line, const char *path, GError **error)
{
    json_error_t problem;
    json_auto_t *row = json_loadb(line->str, line->len, 0, &problem);
    if (!row)
        return lb_fail(error, "not valid JSON: %s", problem.text);
    if (lb_json_int(row, "litboard") < 1 || lb_json_int(row, "litboard") > EXPORT_VERSION)
        return lb_fail(error,
                       "not a row of export version 1 to %d; it may be from a newer litboard",
                       EXPORT_VERSION);
    if (!*lb_row_text(row, "branch") || !*lb_row_text(row, "build"))
        return lb_fail(error, "a row has no branch or no build");
    const char *kind = lb_row_text(row, "kind");
    bool is_claim =
        lb_same(kind, "claim") || (lb_same(kind, "result") && *lb_row_text(row, "file"));
    json_auto_t *detail = is_claim ? NULL : json_loads(lb_row_text(row, "detail"), 0, NULL);
    if (is_claim || lb_same(kind, "file"))
        return read_file_row(run_of(import, row, path), row, detail, error);
    if (lb_same(kind, "run"))
        read_run_row(run_of(import, row, path), row, detail);
    else if (lb_same(kind, "tree") && lb_json_text(detail, "key"))
        add_tree(import, row, detail);
    else
        return lb_pruned_rows_add(import->pruned, row, path, error);
    return true;
}

void lb_import_read(LbImport *import, LbStream *text, const char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&import->lock);
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    json_object_set(import->paths, path, json_true());
    size_t number = 0;
    for (bool terminated;
         !error && lb_stream_read_line(text, line, LB_LARGEST_VALUE, &terminated);) {
        number++;
        if (line->str[strspn(line->str, " \t")])
            read_row(import, line, path, &error);
    }
    if (error || text->error)
        lb_json_add_printf(import->errors, "%s: line %zu: %s", path, number,
                           (text->error ? text->error : error)->message);
}

bool lb_import_has_read(const LbImport *import, const char *path)
{
    return json_object_get(import->paths, path) != NULL;
}

bool lb_import_is_empty(const LbImport *import)
{
    return !import->trees->len && lb_pruned_rows_are_empty(import->pruned);
}

static bool comes_next(const LbClaim *claim, void *data)
{
    guint *kept = data;
    bool is_next = claim->position == *kept;
    *kept += is_next;
    return is_next;
}

/* Puts claims back in order, and drops those that came twice. Returns whether all of them came. */
static bool settle_claims(LbSource *source, const json_t *expected)
{
    g_array_sort(source->claims, lb_compare_claim_positions);
    guint kept = 0;
    lb_source_keep(source, comes_next, &kept);
    lb_source_seal(source);
    return expected && json_integer_value(expected) == kept;
}

void lb_import_take_runs(LbImport *import, GPtrArray *arrivals, LbNotifier *notifier)
{
    LB_EACH_JSON (error, import->errors)
        lb_notify(notifier, LB_NOTICE_ERROR, "%s", json_string_value(error));
    lb_pruned_rows_check(import->pruned, notifier);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(import->runs);
    LB_EACH (const char, key, keys) {
        Run *run = g_hash_table_lookup(import->runs, key);
        g_autoptr(GPtrArray) files = lb_sorted_keys(run->files);
        bool whole = run->file_count >= 0 && files->len >= run->file_count;
        LB_EACH (const char, file, files)
            whole &= settle_claims(g_hash_table_lookup(run->files, file),
                                   json_object_get(run->claim_counts, file));
        if (whole)
            g_ptr_array_add(arrivals, g_steal_pointer(&run->arrival));
        else
            lb_notify(notifier, LB_NOTICE_ERROR,
                      "%s: rows of lane '%s' in build '%s' are missing, so that run was not stored",
                      run->path, run->arrival->lane, run->arrival->build);
    }
}

void lb_import_put_rest(const LbImport *import, LbStore *store)
{
    LB_EACH (const Tree, tree, import->trees)
        lb_store_put_tree(store, tree->build, tree->tree);
    lb_pruned_rows_put(import->pruned, store);
}
