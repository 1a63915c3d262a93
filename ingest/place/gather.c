#include "ingest/place/gather.h"

#include "core/base/options.h"
#include "ingest/devices/feature_list.h"
#include "ingest/io/file_name.h"
#include "ingest/tree/scan.h"

typedef struct {
    LbGathering *gathering;
    const LbRequest *request;
    LbNotifier *notifier;
    GHashTable *arrivals; /* by build and lane */
    json_t *passed_over;
} Gatherer;

static LbArrival *arrival_for(Gatherer *gatherer, const LbPlacement *placement)
{
    g_autofree char *build =
        lb_request_build(gatherer->request, placement->night,
                         placement->found->source || !gatherer->gathering->build_origin
                             ? &gatherer->gathering->build_origin
                             : NULL);
    g_autofree char *key = g_strconcat(build, "\n", placement->lane, NULL);
    LbArrival *arrival = g_hash_table_lookup(gatherer->arrivals, key);
    if (!arrival) {
        arrival = lb_request_arrival(gatherer->request, placement->night, placement->lane);
        g_hash_table_insert(gatherer->arrivals, g_steal_pointer(&key), arrival);
    }
    return arrival;
}

static void report_unusable(Gatherer *gatherer, const LbRoot *root, const LbSource *source)
{
    const char *reason = lb_array_at(source->warnings, 0);
    if (lb_import_has_read(gatherer->gathering->import, source->path))
        return;
    if (lb_path_is_feature_list(source->path) && reason)
        lb_notify(gatherer->notifier, LB_NOTICE_ERROR, "%s: %s", source->path, reason);
    else if (root->is_container)
        lb_json_add_text(gatherer->passed_over, source->path);
    else
        lb_notify(gatherer->notifier, LB_NOTICE_ERROR,
                  "%s: not a result file in any format that litboard reads%s%s", source->path,
                  reason ? ": " : "", reason ? reason : "");
}

static void report_source(LbNotifier *notifier, const LbSource *source)
{
    LB_EACH (const char, warning, source->warnings)
        lb_notify(notifier, LB_NOTICE_WARNING, "%s: %s", source->path, warning);
    if (lb_source_is_broken(source))
        lb_notify(notifier, LB_NOTICE_ERROR, "%s: %s", source->path,
                  lb_json_text(source->facts, "problem"));
    else if (lb_source_is_results(source) && !source->claims->len &&
             !json_object_get(source->facts, "counted"))
        lb_notify(notifier, LB_NOTICE_WARNING, "%s: it has no test cases", source->path);
    else if (source->attempt > 1 && lb_source_unnamed(source))
        lb_notify(notifier, LB_NOTICE_WARNING,
                  "%s: this retry does not name the tests that passed, so their failures stand; "
                  "run lit without -s",
                  source->path);
}

static bool gather_root(Gatherer *gatherer, const LbRoot *root, const GPtrArray *placements,
                        GError **error)
{
    const LbRequest *request = gatherer->request;
    LB_EACH (LbPlacement, placement, placements) {
        LbSource *source = placement->found->source;
        if (source && !source->format && !lb_source_is_broken(source)) {
            report_unusable(gatherer, root, source);
            continue;
        }
        if (source && lb_json_flag(source->facts, "after_members")) {
            report_source(gatherer->notifier, source);
            continue;
        }
        if (source && !placement->lane)
            return lb_fail(error, "standard input needs --lane NAME");
        /* With --lane, only a wholly empty folder stands for a run by itself. */
        if (!placement->lane ||
            (!source && lb_options_has(request->options, "lane") && placements->len > 1))
            continue;
        LbArrival *arrival = arrival_for(gatherer, placement);
        arrival->has_folder |= !source;
        if (!source)
            continue;
        if (placement->found->devices)
            lb_notify(gatherer->notifier, LB_NOTICE_NOTE,
                      "%s: it ran the same tests on several devices; this one is lane '%s'",
                      source->path, arrival->lane);
        source->name = g_steal_pointer(&placement->name);
        source->attempt = request->attempt;
        lb_source_locate(source, root->is_container);
        report_source(gatherer->notifier, source);
        g_ptr_array_add(arrival->sources, g_steal_pointer(&placement->found->source));
    }
    return true;
}

static bool gather_roots(Gatherer *gatherer, LbRequest *request, const GPtrArray *roots,
                         GError **error)
{
    g_autoptr(GPtrArray) placed = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const char *night = NULL;
    LB_EACH (const LbRoot, root, roots) {
        GPtrArray *placements = lb_place(root, lb_options_get(request->options, "lane"),
                                         request->lane_by, gatherer->notifier);
        g_ptr_array_add(placed, placements);
        LB_EACH (const LbPlacement, placement, placements) {
            /* Given several nights to read, --build picks one of them instead of naming them all.
             */
            if (request->for_reading && night && placement->night &&
                !lb_same(night, placement->night))
                request->build = NULL;
            night = placement->night ? placement->night : night;
        }
    }
    for (size_t i = 0; i < roots->len; i++)
        if (!gather_root(gatherer, roots->pdata[i], placed->pdata[i], error))
            return false;
    return true;
}

static bool has_results(const LbArrival *arrival)
{
    LB_EACH (const LbSource, source, arrival->sources)
        if (lb_source_is_results(source))
            return true;
    return false;
}

static bool add_device_files(LbArrival *arrival, const LbRequest *request, const LbConfig *config,
                             GError **error)
{
    LB_EACH (const char, path, lb_options_all(request->options, "features")) {
        LbSource *source = lb_read_device_file(path, config, error);
        if (!source)
            return false;
        source->attempt = request->attempt;
        g_ptr_array_add(arrival->sources, source);
    }
    return true;
}

bool lb_gather(LbGathering *gathering, const char *const *paths, LbRequest *request,
               const LbConfig *config, LbNotifier *notifier, GError **error)
{
    *gathering = (LbGathering){g_ptr_array_new_with_free_func((GDestroyNotify)lb_arrival_free),
                               g_ptr_array_new_with_free_func((GDestroyNotify)lb_arrival_free),
                               lb_trees_new(), lb_import_new(), NULL};
    LB_EACH (const char, folder, lb_options_all(request->options, "tests"))
        if (!lb_scan_trees(folder, config, !lb_options_has(request->options, "no-git"),
                           gathering->trees, notifier, error))
            return false;
    g_autoptr(GPtrArray) roots = lb_walk(paths, config, gathering->import, notifier, error);
    if (!roots)
        return false;
    g_autoptr(GHashTable) arrivals = lb_table_new(NULL);
    json_auto_t *passed_over = json_array();
    Gatherer gatherer = {gathering, request, notifier, arrivals, passed_over};
    bool good = gather_roots(&gatherer, request, roots, error);
    g_autoptr(GPtrArray) keys = lb_sorted_keys(arrivals);
    LB_EACH (const char, key, keys) {
        LbArrival *arrival = g_hash_table_lookup(arrivals, key);
        bool is_run = has_results(arrival) ||
                      (arrival->sources->len && lb_options_has(request->options, "lane"));
        g_ptr_array_add(is_run ? gathering->runs : gathering->resultless, arrival);
        good = good && add_device_files(arrival, request, config, error);
    }
    if (json_array_size(passed_over)) {
        g_autofree char *names = lb_json_join(passed_over, ", ", 3);
        lb_notify(notifier, LB_NOTICE_NOTE, "passed over %s with no results: %s",
                  lb_count((int64_t)json_array_size(passed_over), "file").text, names);
    }
    lb_import_take_runs(gathering->import, gathering->runs, notifier);
    return good;
}

void lb_gathering_clear(LbGathering *gathering)
{
    g_clear_pointer(&gathering->runs, g_ptr_array_unref);
    g_clear_pointer(&gathering->resultless, g_ptr_array_unref);
    g_clear_pointer(&gathering->import, lb_import_free);
    g_clear_pointer(&gathering->trees, g_ptr_array_unref);
}
