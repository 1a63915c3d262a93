#include "report/export.h"

#include "audit/features/build_needs.h"
#include "core/base/json.h"
#include "report/export_pruned.h"
#include "store/store.h"
#include "store/trees.h"

/* With `source`, the row is that file's claim number `position`. */
static json_t *result_fields(const LbExport *export, const LbRun *run, const LbRow *row,
                             const LbStoredSource *source, size_t position)
{
    g_autofree char *output = source ? lb_store_blob(export->store, row->log) : NULL;
    json_t *fields =
        json_pack("{s:s, s:s, s:i, s:i, s:i, s:s*, s:s*, s:s*}", "test",
                  (char *)lb_store_test_names(export->store)->pdata[row->test], "status",
                  lb_status_name(row->status), "executed", lb_run_executed(run, lb_row_cell(row)),
                  "hollow", lb_cell_hollow(lb_row_cell(row)), "ms", row->ms, "reason",
                  lb_store_text(export->store, row->reason), "output", output, "detail",
                  lb_store_text(export->store, row->metrics));
    if (source)
        json_object_update_new(fields,
                               json_pack("{s:s, s:i, s:I}", "file", source->digest, "attempt",
                                         source->attempt, "count", (json_int_t)position));
    return fields;
}

static int compare_rows(const void *a, const void *b, void *names)
{
    return strcmp(lb_array_at(names, ((const LbRow *)a)->test),
                  lb_array_at(names, ((const LbRow *)b)->test));
}

/* Where one file says everything, under the tests' real names, its claims are the results. */
static bool are_claims_results(const LbRun *run, const GPtrArray *sources)
{
    const LbStoredSource *only = NULL;
    LB_EACH (const LbStoredSource, source, sources) {
        if (source->claims->len && only)
            return false;
        if (source->claims->len)
            only = source;
    }
    return only && !lb_format_mangles(only->format) && only->claims->len == run->tests;
}

static void add_results(const LbExport *export, const LbRun *run, const GPtrArray *sources)
{
    /* Where a file lay is left out unless it tells two files apart, or which makes up for which. */
    bool with_origins = false;
    LB_EACH (const LbStoredSource, source, sources)
        with_origins |= source->label != source->name || lb_json_text(source->facts, "problem");
    bool claims_are_results = are_claims_results(run, sources);
    LB_EACH (const LbStoredSource, source, sources) {
        lb_export_row(
            export, "file",
            lb_with_detail(json_pack("{s:s, s:i, s:I}", "file", source->digest, "attempt",
                                     source->attempt, "count", (json_int_t)source->claims->len),
                           json_pack("{s:s, s:s*, s:s, s:O?}", "name", source->name, "origin",
                                     with_origins ? source->origin : NULL, "format",
                                     lb_format_name(source->format), "facts", source->facts)));
        for (size_t i = 0; i < source->claims->len; i++)
            lb_export_row(export, claims_are_results ? "result" : "claim",
                          result_fields(export, run, lb_row_at(source->claims, i), source, i));
    }
    if (claims_are_results)
        return;
    g_autoptr(GArray) rows = lb_store_rows(export->store, run);
    g_array_sort_with_data(rows, compare_rows, (void *)lb_store_test_names(export->store));
    for (size_t i = 0; i < rows->len; i++)
        lb_export_row(export, "result", result_fields(export, run, lb_row_at(rows, i), NULL, 0));
}

static const char *state_of(const LbRun *run)
{
    if (run->problem)
        return "incomplete";
    return run->partial ? "partial" : "complete";
}

static void add_run(LbExport export, const LbRun *run)
{
    export.lane = run->lane;
    g_autoptr(GPtrArray) sources = lb_store_sources(export.store, run->id);
    lb_export_row(&export, "run",
                  lb_with_detail(json_pack("{s:s, s:s*, s:I}", "status", state_of(run), "reason",
                                           run->problem, "count", (json_int_t)sources->len),
                                 lb_declared_json(export.store, run)));
    g_autoptr(GPtrArray) devices = lb_store_devices(export.store, run);
    LB_EACH (const LbDevice, device, devices) {
        g_autoptr(GPtrArray) features = lb_sorted_keys(device->features);
        LB_EACH (const char, feature, features)
            lb_export_row(&export, "feature",
                          json_pack("{s:s, s:s}", "device", device->selector, "feature", feature));
    }
    add_results(&export, run, sources);
}

static void add_trees_and_needs(const LbExport *export, const LbConfig *config,
                                const LbBuild *build)
{
    g_autoptr(GPtrArray) texts = lb_store_tree_texts(export->store, build);
    LB_EACH (const char, text, texts)
        lb_export_row(export, "tree", json_pack("{s:s}", "detail", text));
    if (build->pruned)
        return;
    g_autoptr(GHashTable) needs = lb_build_needs(export->store, config, build);
    g_autoptr(GPtrArray) features = lb_sorted_keys(needs);
    LB_EACH (const char, feature, features)
        LB_EACH (const char, test, g_hash_table_lookup(needs, feature))
            lb_export_row(export, "need",
                          json_pack("{s:s, s:s}", "test", test, "feature", feature));
}

/* No name can climb out of the folder, or hide as a dot-file. */
static char *path_part(const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name + (*name == '.'), "@+", true);
    return g_strconcat(*name == '.' ? "%2E" : "", escaped, NULL);
}

/* What belongs to a whole build goes with its first run. */
static bool export_build(LbStore *store, const LbConfig *config, const GPtrArray *builds,
                         const LbBuild *build, LbExportSink sink, void *data, GError **error)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    LbExport export = {store, rows, build, "", 1};
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_ptr_array_extend(runs, build->runs, NULL, NULL);
    g_ptr_array_extend(runs, build->pruned_runs, NULL, NULL);
    for (size_t i = 0; i < MAX(runs->len, 1); i++) {
        const LbRun *run = lb_array_at(runs, i);
        g_string_truncate(rows, 0);
        if (run && !run->pruning)
            add_run(export, run);
        if (run ? run->pruning || run->has_checkpoint : build->pruned)
            lb_export_pruned(export, builds, run);
        if (i == 0)
            add_trees_and_needs(&export, config, build);
        g_autofree char *branch = path_part(build->branch);
        g_autofree char *name = path_part(build->name);
        g_autofree char *lane = path_part(run ? run->lane : "tree");
        /* A folder that is exported to every night keeps the whole runs that it was given. */
        const char *folder = (run ? run->pruning != LB_WHOLE : build->pruned) ? "pruned/" : "";
        g_autofree char *path = g_strdup_printf("%s/%s/%s%s.jsonl", branch, name, folder, lane);
        if (lb_store_has_failed(store) || !sink(path, rows, data, error))
            return false;
    }
    return true;
}

bool lb_export(LbStore *store, const LbConfig *config, const char *branch, const char *build,
               LbExportSink sink, void *data, GError **error)
{
    g_autoptr(LbStrings) branches = lb_store_branches(store, branch);
    bool found = !branch && !build;
    LB_EACH (const char, name, branches) {
        g_autoptr(GPtrArray) builds = lb_store_builds(store, name);
        LB_EACH (const LbBuild, candidate, builds) {
            if (build && (candidate->pruned || !lb_same(build, candidate->name)))
                continue;
            found = true;
            if (!export_build(store, config, builds, candidate, sink, data, error))
                return false;
        }
    }
    return found || lb_fail(error, "no such build or branch is stored; 'litboard runs' lists them");
}
